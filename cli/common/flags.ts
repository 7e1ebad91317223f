import { Command, type CommanderError, Option } from "commander";
import { MAX_SEED } from "../../engine/seeds.ts";
import { InputError, within } from "../../support/input_error.ts";
import { integerIn, numberIn } from "../../support/numbers.ts";
import { commandLine, type CommandName, COMMANDS } from "./commands.ts";
import { ExitStatus } from "./exit.ts";
import { routeOutput } from "./output_flags.ts";

/** A command with `--help`, `--json` and its examples. Mistakes in its flags are bad input. */
export function newCommand(name: CommandName, ...examples: string[]): Command {
  const usage = commandLine(name);
  return new Command(usage)
    .description(`${COMMANDS[name]}.`)
    .option("--json", "print one JSON document and nothing else")
    .addOption(
      new Option("--json-file <FILE>", "write that document to a file").implies({ json: true }),
    )
    .addHelpText("after", `\nExamples:\n${examples.map((args) => `  ${usage} ${args}`).join("\n")}`)
    .configureOutput({ outputError: () => {} })
    .exitOverride((error: CommanderError) => {
      if (error.exitCode === 0) Deno.exit(ExitStatus.done);
      const cause = error.message.replace(/^error: /, "").replaceAll("\n", " ");
      throw new InputError(`${cause.replace(/\.$/, "")}. See ${usage} --help.`);
    });
}

/** Reads the arguments, and returns the flags' values. The others are in `command.args`. */
export function readFlags<Flags>(command: Command, args: string[]): Flags {
  routeOutput(command.parse(args, { from: "user" }));
  return command.opts() as Flags;
}

/** Refuses any of `flags` (by their camel-case names) that was typed, as it would do nothing. */
export function refuseFlags(command: Command, flags: readonly string[], reason: string): void {
  const idle = command.options.find((option) =>
    flags.includes(option.attributeName()) &&
    command.getOptionValueSource(option.attributeName()) === "cli"
  );
  if (idle) throw new InputError(`${idle.long} has no effect ${reason}. Leave it out.`);
}

/** A flag whose value `parse` checks. */
export function parsedFlag<T>(flags: string, about: string, parse: (typed: string) => T): Option {
  const option = new Option(flags, about);
  return option.argParser((typed) => within(option.long!, () => parse(typed)));
}

export function integerFlag(flags: string, about: string, min: number, max: number): Option {
  return parsedFlag(flags, about, (typed) => integerIn(typed, min, max));
}

export function numberFlag(flags: string, about: string, min: number, max: number): Option {
  return parsedFlag(flags, about, (typed) => numberIn(typed, min, max));
}

/** A flag that can be given many times. Its value is a list, or undefined. */
export function repeatedFlag(flags: string, about: string): Option {
  return new Option(flags, `${about} (repeatable)`)
    .argParser((typed: string, earlier: string[] = []) => [...earlier, typed]);
}

export function seedFlag(): Option {
  return integerFlag("--seed <N>", `0 to ${MAX_SEED}`, 0, MAX_SEED).default(1);
}

const MAX_WORKERS = 256;

export function workersFlag(): Option {
  return integerFlag(
    "--workers <N>",
    "threads; the result is the same for any number",
    1,
    MAX_WORKERS,
  )
    .default(Math.min(navigator.hardwareConcurrency, MAX_WORKERS), "all cores");
}
