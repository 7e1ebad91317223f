import type { Command, Option } from "commander";
import { InputError } from "../../support/input_error.ts";
import { isStandardOutput } from "../../support/streams.ts";
import { checkNoClash, checkWritable } from "../../support/writable.ts";
import { printToFile, printToStandardError } from "./output.ts";

/** The flags that name something to write, in whichever command has them. */
const OUTPUT_FLAGS = ["csv", "gif", "out", "record", "replays", "report"];

/** Chooses where the result is printed, given `--json-file` and any file that is named `-`. */
export function routeOutput(command: Command): void {
  const { jsonFile, ...flags } = command.opts();
  const piped = command.options.find((option) =>
    OUTPUT_FLAGS.includes(option.attributeName()) && isStandardOutput(flags[option.attributeName()])
  );
  const hasJsonFile = jsonFile !== undefined && !isStandardOutput(jsonFile);
  if (piped) {
    checkPipeable(piped, flags.json && !hasJsonFile);
    printToStandardError();
  }
  if (!hasJsonFile) return;
  const otherWords = [...command.args, ...Object.values(flags).flat()];
  checkNoClash([jsonFile], otherWords.filter((word) => typeof word === "string"));
  checkWritable(jsonFile);
  printToFile(jsonFile);
}

function checkPipeable({ long, flags }: Option, printsJson: boolean): void {
  if (flags.includes("<DIR>")) {
    throw new InputError(`${long} is a folder, which cannot go to standard output. Name one.`);
  }
  if (printsJson) {
    throw new InputError(`${long} and --json both want standard output. Use --json-file FILE.`);
  }
}
