import { nearChoice, unknownChoice } from "../support/choices.ts";
import { InputError, quoted } from "../support/input_error.ts";

const KEYS = ["board", "settings"];

/** Refuses any other key at the top of a board file. One that is no slip is most likely a setting. */
export function checkBoardFileKeys(keys: readonly string[]): void {
  const stray = keys.find((key) => !KEYS.includes(key));
  if (stray === undefined) return;
  if (nearChoice(stray, KEYS) !== undefined) throw unknownChoice("key", stray, KEYS);
  throw new InputError(
    `unknown key ${quoted(stray)}. A setting goes under "settings", as in ` +
      `{"board": ..., "settings": {${quoted(stray)}: ...}}.`,
  );
}
