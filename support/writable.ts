import { WholeFile } from "./files.ts";

/** Fails now if `path` could not be written after the work. A file that is there stays as it is. */
export function checkWritable(path: string): void {
  new WholeFile(path)[Symbol.dispose]();
}
