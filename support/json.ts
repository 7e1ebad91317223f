import * as v from "valibot";
import type { Settings } from "../engine/setting.ts";
import { InputError, messageOf } from "./input_error.ts";
import { parseJsonc } from "./jsonc.ts";

/** No file that people type may be longer. Longer ones are our own, and take the fast parser. */
const MAX_TYPED_CHARS = 1_000_000;

/**
 * Parses a user's JSON, which may have comments and trailing commas. `what` is the kind of file
 * with its article, such as "a replay".
 */
export function parseJson(text: string, what: string): unknown {
  try {
    return text.length > MAX_TYPED_CHARS ? JSON.parse(text) : parseJsonc(text);
  } catch (error) {
    const cause = error instanceof SyntaxError ? "it is not whole JSON" : messageOf(error);
    throw new InputError(`this is not ${what}, or it is damaged: ${cause}.`);
  }
}

/** Checks parsed JSON against a schema, and names the first field that is wrong. */
export function checked<T>(schema: v.GenericSchema<unknown, T>, data: unknown, what: string): T {
  const result = v.safeParse(schema, data, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const field = v.getDotPath(issue);
  const cause = `${field ? `"${field}": ` : ""}${issue.message}`.slice(0, 200);
  throw new InputError(`this is not ${what}, or it is damaged: ${cause}.`);
}

/** A schema for a whole number from `min` to `max`. */
export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
}

/** Refuses another kind of file, and a version that only a later release can know. */
export function checkFormat(data: unknown, format: string, newest: number, what: string): void {
  const header = v.object({ format: v.literal(format), version: wholeNumber(1) });
  const { version } = checked(header, data, what);
  if (version <= newest) return;
  throw new InputError(
    `this is ${what} in format version ${version}, which is newer than this snakerig reads ` +
      `(${newest}). Upgrade snakerig.`,
  );
}

/** A schema for a board's settings. Only the board can check their values. */
export const SETTINGS_SCHEMA: v.GenericSchema<Settings> = v.custom<Settings>((value) =>
  v.is(v.record(v.string(), v.unknown()), value)
);
