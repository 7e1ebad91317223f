import { writeAll } from "../../support/files.ts";
import { HAS_PROCESS_GROUPS, killGroup, killTree } from "./kill_tree.ts";

/** No action is this long, and a program that never ends its line must not fill the memory. */
const LONGEST_LINE = 4096;
/** How much of what a failed process printed last is kept to show. */
const LAST_OUTPUT_CHARS = 4000;
/** Something that left the process's group may hold its pipes open for ever. */
const PIPES_CLOSE_MS = 500;

const encoder = new TextEncoder();

/** How to start a user's agent. */
export interface Launch {
  readonly program: string;
  readonly args: string[];
  /** What comes before each answer. Other output is then only something that it printed. */
  readonly answerMark: string;
  /** A temporary file that it needs, which is removed when snakerig is done with the agent. */
  readonly temporary?: string;
}

/** One process of a user's agent, with its pipes. */
export class Child {
  /** Lines that it has answered and that nobody has taken. */
  readonly answers: string[] = [];
  readonly #process: Deno.ChildProcess;
  readonly #input: WritableStreamDefaultWriter<Uint8Array>;
  readonly #answerMark: string;
  readonly #pipesClosed: Promise<unknown>;
  /** Held back until its next answer, since it may turn out to explain a fault. */
  #printed = "";
  #unfinishedLine = "";
  #hasExited = false;
  /** Once it has exited and all that it printed is read. */
  #hasEnded = false;
  #wake = (): void => {};

  constructor({ program, args, answerMark }: Launch) {
    this.#answerMark = answerMark;
    this.#process = new Deno.Command(program, {
      args,
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
      detached: HAS_PROCESS_GROUPS,
    }).spawn();
    this.#input = this.#process.stdin.getWriter();
    this.#pipesClosed = Promise.all([
      readText(this.#process.stdout, (text) => this.#hear(text)),
      readText(this.#process.stderr, (text) => this.#hold(text)),
    ]);
    this.#process.status.then(async () => {
      this.#hasExited = true;
      killGroup(this.pid);
      await atMost(PIPES_CLOSE_MS, this.#pipesClosed);
      this.#hasEnded = true;
      this.#wake();
    });
  }

  get pid(): number {
    return this.#process.pid;
  }

  /** Never waits: a process that does not read is found out by its silence. */
  send(text: string): void {
    this.#input.write(encoder.encode(text)).catch(() => {});
  }

  /** Waits until there is an answer to take, the process ends, or time runs out. */
  async listen(timeoutMs: number): Promise<"answered" | "exited" | "timed out"> {
    if (this.answers.length === 0 && !this.#hasEnded) {
      await atMost(timeoutMs, new Promise<void>((resolve) => this.#wake = resolve));
    }
    if (this.answers.length > 0) return "answered";
    return this.#hasEnded ? "exited" : "timed out";
  }

  /** Passes on what it has printed, but for the last `keep` characters. */
  relay(keep = 0): void {
    const count = this.#printed.length - keep;
    if (count <= 0) return;
    writeAll(Deno.stderr, encoder.encode(this.#printed.slice(0, count)));
    this.#printed = this.#printed.slice(count);
  }

  /** Ends its input, and gives it a while to finish. */
  async finish(graceMs: number): Promise<void> {
    this.#input.close().catch(() => {});
    await atMost(graceMs, this.#process.status);
    await this.kill();
    this.relay();
  }

  /** Returns how it ended, and the last of what it printed since its last answer. */
  async kill(): Promise<{ status: Deno.CommandStatus; lastOutput: string }> {
    if (!this.#hasExited) killTree(this.pid);
    const status = await this.#process.status;
    this.#input.abort().catch(() => {});
    await atMost(PIPES_CLOSE_MS, this.#pipesClosed);
    return { status, lastOutput: this.#printed.slice(-LAST_OUTPUT_CHARS).trimEnd() };
  }

  #hear(text: string): void {
    const lines = (this.#unfinishedLine + text).split("\n");
    this.#unfinishedLine = lines.at(-1)!.length > LONGEST_LINE ? "" : lines.pop()!;
    for (const line of lines) {
      const mark = line.indexOf(this.#answerMark);
      this.#hold(mark < 0 ? line + "\n" : line.slice(0, mark));
      const answer = mark < 0 ? "" : line.slice(mark + this.#answerMark.length).trim();
      // One line too many shows that it answers unasked, so a flood need not be stored.
      if (answer !== "" && this.answers.length < 2) this.answers.push(answer);
    }
    if (this.answers.length > 0) this.#wake();
  }

  #hold(text: string): void {
    this.#printed += text;
    if (this.#printed.length > 16 * LAST_OUTPUT_CHARS) this.relay(LAST_OUTPUT_CHARS);
  }
}

async function readText(
  pipe: ReadableStream<Uint8Array>,
  onText: (text: string) => void,
): Promise<void> {
  const decoder = new TextDecoder();
  for await (const bytes of pipe) onText(decoder.decode(bytes, { stream: true }));
}

function atMost(ms: number, wait: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms);
    wait.then(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}
