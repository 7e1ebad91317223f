import { resolve } from "node:path";
import { AtomicFile } from "./atomic_file.ts";
import { exists } from "./files.ts";
import { InputError } from "./input_error.ts";
import { isStandardInput, isStandardOutput } from "./streams.ts";

type Paths = readonly (string | undefined)[];

/** Fails now if `path` could not be written after the work. A file that is there stays as it is. */
export function checkWritable(path: string): void {
  new AtomicFile(path)[Symbol.dispose]();
}

/** Refuses an output that would overwrite another, or one of the command's own inputs. */
export function checkNoClash(outputs: Paths, inputs: Paths): void {
  const taken = new Set(
    inputs.flatMap((path) => !path || isStandardInput(path) ? [] : fileAt(path)),
  );
  for (const path of outputs) {
    if (path === undefined) continue;
    const file = isStandardOutput(path) ? "-" : fileAt(path);
    if (taken.has(file)) {
      throw new InputError(`two flags name one file, ${path}. Give each output its own.`);
    }
    taken.add(file);
  }
}

/** The same for every path that leads to one file, through links too. */
function fileAt(path: string): string {
  return exists(path) && Deno.statSync(path).isFile ? Deno.realPathSync(path) : resolve(path);
}
