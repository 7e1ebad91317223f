import { writeAll } from "../../support/files.ts";

const encoder = new TextEncoder();

/** Writes a line of results. A closed pipe throws, which ends the command quietly. */
export function print(text: string): void {
  writeAll(Deno.stdout, encoder.encode(text + "\n"));
}

/** Writes a line of progress or advice, which stays out of piped results. */
export function note(text: string): void {
  writeAll(Deno.stderr, encoder.encode(text + "\n"));
}

/** Writes a command's one result: as JSON if that was asked for, or else in words. */
export function report(asJson: boolean | undefined, data: unknown, inWords: () => string): void {
  print(asJson ? JSON.stringify(data, null, 2) : inWords());
}
