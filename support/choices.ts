import { closest } from "fastest-levenshtein";
import { InputError, quoted } from "./input_error.ts";

/** The error for a name that is not among `choices`. It offers the nearest one. */
export function unknownChoice(
  what: string,
  given: unknown,
  choices: readonly string[],
): InputError {
  const typed = String(given).slice(0, 100).toLowerCase();
  const lowered = choices.map((choice) => choice.toLowerCase());
  const nearest = choices[lowered.indexOf(closest(typed, lowered))];
  return new InputError(
    `unknown ${what} ${quoted(given)}. Did you mean "${nearest}"? Choices: ${choices.join(", ")}.`,
  );
}

/** The one of `choices` that was typed, in any letter case. */
export function choose<T extends string>(what: string, given: unknown, choices: readonly T[]): T {
  const typed = typeof given === "string" ? given.trim().toLowerCase() : undefined;
  const choice = choices.find((candidate) => candidate.toLowerCase() === typed);
  if (choice === undefined) throw unknownChoice(what, given, choices);
  return choice;
}
