import process from "node:process";
import { emitKeypressEvents, type Key } from "node:readline";
import type { Framebuffer } from "../../engine/framebuffer.ts";
import type { DisplayModule } from "../../engine/panel.ts";
import { type TextLayout, textLayouts, textPicture } from "../../render/text_picture.ts";
import { writeAll } from "../../support/files.ts";
import { InputError } from "../../support/input_error.ts";
import { oneLine } from "../../support/printable.ts";
import { onInterrupt } from "../common/exit.ts";

/** The other screen, with no cursor and no wrapping of long lines; and back. */
const [ENTER, RESTORE] = ["\x1b[?1049h\x1b[?25l\x1b[?7l", "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"];
const CLEAR = "\x1b[2J";
/** How often to look for a change of size. */
const LOOK_EVERY_MS = 200;

/** Refuses to go on without a terminal that can show `framebuffer`. */
export function requireTerminal(flag: string, framebuffer: Framebuffer): void {
  if (!Deno.stdin.isTerminal() || !Deno.stderr.isTerminal()) {
    throw new InputError(
      `${flag} needs a terminal on standard input and standard error. Run it in one, unpiped.`,
    );
  }
  if (layoutFor(framebuffer) === undefined) throw new InputError(tooSmall(framebuffer));
}

/**
 * The terminal as a board's display and keys, until it is disposed of.
 *
 * It draws on standard error, which leaves standard output to the result. Nothing here exits or
 * throws, so that whoever plays can always save the game.
 */
export class Terminal implements Disposable {
  /** Whether the user wants out: by `q`, or by being interrupted. */
  isLeaving = false;
  /** By Ctrl-C, a signal, or the terminal's closing. */
  wasInterrupted = false;
  readonly #keys: string[] = [];
  #wake = (): void => {};
  #redraw = (): void => {};
  #size = "";
  #lines: string[] = [];

  constructor() {
    const interrupt = (): void => this.#leave(true);
    onInterrupt(interrupt);
    if (Deno.build.os !== "windows") Deno.addSignalListener("SIGQUIT", interrupt);
    emitKeypressEvents(process.stdin);
    process.stdin.on("error", interrupt).on("end", interrupt).setRawMode(true);
    process.stdin.on("keypress", (_: string, key: Key) => this.#onKey(key));
    this.#write(ENTER);
  }

  /** Shows a display above a line of text. */
  show(display: DisplayModule, status: string): void {
    const { framebuffer, panel: { tints } } = display;
    display.refresh?.();
    this.#redraw = () => {
      const layout = layoutFor(framebuffer);
      const lines = layout === undefined
        ? [tooSmall(framebuffer)]
        : [...textPicture(framebuffer, layout, Deno.noColor ? undefined : tints), oneLine(status)];
      const isResized = this.#size !== sizeInWords();
      const changes = lines.map((line, row) =>
        isResized || line !== this.#lines[row] ? `\x1b[${row + 1}H\x1b[K${line}` : ""
      );
      this.#write((isResized ? CLEAR : "") + changes.join(""));
      [this.#size, this.#lines] = [sizeInWords(), lines];
    };
    this.#redraw();
  }

  /** The name of the next key, or nothing if the time runs out or the user leaves. */
  async nextKey(timeoutMs = Infinity): Promise<string | undefined> {
    const deadlineMs = performance.now() + timeoutMs;
    while (this.#keys.length === 0 && !this.isLeaving) {
      const { promise, resolve } = Promise.withResolvers<void>();
      const waitMs = Math.min(Math.max(deadlineMs - performance.now(), 0), LOOK_EVERY_MS);
      const timer = setTimeout(this.#wake = resolve, waitMs);
      await promise;
      clearTimeout(timer);
      if (performance.now() >= deadlineMs) break;
      if (this.#size !== sizeInWords()) this.#redraw();
    }
    return this.isLeaving ? undefined : this.#keys.shift();
  }

  [Symbol.dispose](): void {
    this.#write(RESTORE);
    if (Deno.stdin.isTerminal()) process.stdin.setRawMode(false);
    process.stdin.pause();
  }

  #onKey({ name, sequence, ctrl }: Key): void {
    if (ctrl && name === "c") this.#leave(true);
    else if (name === "q" || (ctrl && name === "d")) this.#leave(false);
    else if (!ctrl) this.#keys.push(name ?? sequence ?? "");
    this.#wake();
  }

  #leave(isInterrupted: boolean): void {
    this.isLeaving = true;
    this.wasInterrupted ||= isInterrupted;
    this.#wake();
  }

  #write(text: string): void {
    try {
      writeAll(Deno.stderr, new TextEncoder().encode(text));
    } catch {
      this.#leave(true); // The terminal has been closed.
    }
  }
}

/** A terminal that does not know its size, such as a serial line, is taken for 80x24. */
function terminalSize(): { columns: number; rows: number } {
  try {
    const { columns, rows } = Deno.consoleSize();
    return { columns: columns || 80, rows: rows || 24 };
  } catch {
    return { columns: 80, rows: 24 };
  }
}

function sizeInWords(): string {
  const { columns, rows } = terminalSize();
  return `${columns}x${rows}`;
}

function layoutFor(framebuffer: Framebuffer): TextLayout | undefined {
  const { columns, rows } = terminalSize();
  return textLayouts(framebuffer).find((layout) => layout.columns <= columns && layout.rows < rows);
}

function tooSmall(framebuffer: Framebuffer): string {
  const { columns, rows } = textLayouts(framebuffer).at(-1)!;
  return `the terminal is ${sizeInWords()}. Make it ${columns}x${rows + 1} or larger.`;
}
