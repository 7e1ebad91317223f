import { basename, dirname, join, sep } from "node:path";
import { exists, withFileErrors, writeAll } from "./files.ts";
import { InputError } from "./input_error.ts";
import { isStandardOutput } from "./streams.ts";

/** On Windows a virus scanner or an indexer holds a new file for a moment, and a rename fails. */
const RENAME_WAITS_MS = [10, 30, 100, 300, 600];

/**
 * A file that is written piece by piece, and takes its name only once it is whole. A pipe, a device
 * and `-`, which is standard output, have no name to take, and get each piece as it comes.
 */
export class AtomicFile implements Disposable {
  readonly #path: string;
  /** None for a pipe or a device. */
  readonly #draftPath: string | undefined;
  #file: Deno.FsFile | null = null;

  /** Creates missing folders, and fails now if the file could not be written. */
  constructor(path: string) {
    this.#path = path;
    if (isStandardOutput(path)) return;
    const found = exists(path) ? Deno.statSync(path) : undefined;
    if (found?.isDirectory || path === "" || path.endsWith("/") || path.endsWith(sep)) {
      throw new InputError(`cannot write ${path || '""'}: it is a folder. Name a file.`);
    }
    if (found && !found.isFile) return;
    // Renaming onto a link would replace the link, and leave its target stale.
    if (found && Deno.lstatSync(path).isSymlink) this.#path = Deno.realPathSync(path);
    const draftPath = join(dirname(this.#path), `.${basename(path)}.${Deno.pid}.part`);
    this.#file = withFileErrors("write", path, () => {
      Deno.mkdirSync(dirname(path), { recursive: true });
      return Deno.createSync(draftPath);
    });
    this.#draftPath = draftPath;
    unfinishedFiles.add(this);
  }

  write(data: Uint8Array | string): void {
    const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
    withFileErrors("write", this.#path, () => {
      if (isStandardOutput(this.#path)) return writeAll(Deno.stdout, bytes);
      // A pipe is opened only now, since closing it unused would end its reader.
      writeAll(this.#file ??= Deno.openSync(this.#path, { write: true }), bytes);
    });
  }

  /** Gives the file its name. `durable` first waits for the disk, to outlast a power cut. */
  commit({ durable = false } = {}): void {
    withFileErrors("write", this.#path, () => {
      if (durable && this.#draftPath) this.#file!.syncSync();
      this.#close();
      if (this.#draftPath) renameWithRetries(this.#draftPath, this.#path);
    });
    unfinishedFiles.delete(this);
  }

  /** Removes the draft, unless it was committed. */
  [Symbol.dispose](): void {
    this.#close();
    if (unfinishedFiles.delete(this)) Deno.removeSync(this.#draftPath!);
  }

  #close(): void {
    this.#file?.close();
    this.#file = null;
  }
}

function renameWithRetries(from: string, to: string): void {
  for (const waitMs of RENAME_WAITS_MS) {
    try {
      return Deno.renameSync(from, to);
    } catch (error) {
      if (error instanceof Deno.errors.NotFound) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, waitMs);
    }
  }
  Deno.renameSync(from, to);
}

const unfinishedFiles = new Set<AtomicFile>();

/** Removes every draft, for a program that is about to exit without unwinding. */
export function discardUnfinishedFiles(): void {
  for (const file of unfinishedFiles) file[Symbol.dispose]();
}

/** Writes a file whole or not at all. */
export function writeAtomic(
  path: string,
  data: Uint8Array | string,
  { durable = false } = {},
): void {
  using file = new AtomicFile(path);
  file.write(data);
  file.commit({ durable });
}
