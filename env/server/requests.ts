import { MAX_SEED } from "../../engine/seeds.ts";
import { unknownChoice } from "../../support/choices.ts";
import { InputError, quoted, within } from "../../support/input_error.ts";
import { grouped, integerIn } from "../../support/numbers.ts";
import type { EnvironmentHistory } from "../history.ts";
import { MAX_BATCH_GAMES } from "../options.ts";
import { parseHistory } from "./history_text.ts";

/** What a learner can ask of `env`. Each is a line of text. */
export type Request =
  | { readonly verb: "reset"; readonly seed?: number }
  | { readonly verb: "step"; readonly actions: Uint8Array }
  | { readonly verb: "render" | "replay"; readonly slot: number }
  | { readonly verb: "save" }
  | { readonly verb: "restore"; readonly history: EnvironmentHistory }
  | { readonly verb: "close" };

/** Where requests come from, such as standard input. */
export interface Source {
  readSync(buffer: Uint8Array): number | null;
}

const VERBS: readonly Request["verb"][] = [
  "reset",
  "step",
  "render",
  "replay",
  "save",
  "restore",
  "close",
];
const MAX_LINE_LENGTH = MAX_BATCH_GAMES + 64;
/** A restore holds a digit for every move of every game in progress. */
const MAX_RESTORE_LENGTH = 32_000_000;
const NOT_TEXT = /[^\t\r -~]/;
const DIGIT_ZERO = 48;

/**
 * The lines of a source. What can never become a request is refused without waiting for its end,
 * since its sender may be waiting for an answer.
 */
export function* linesOf(source: Source): Generator<string> {
  const buffer = new Uint8Array(MAX_LINE_LENGTH);
  const decoder = new TextDecoder();
  let line = "", limit = MAX_LINE_LENGTH;
  for (let count; (count = source.readSync(buffer)) !== null;) {
    const pieces = decoder.decode(buffer.subarray(0, count), { stream: true }).split("\n");
    for (const [place, piece] of pieces.entries()) {
      line += piece;
      if (line.length > limit && limit === MAX_LINE_LENGTH && line.startsWith("restore ")) {
        limit = MAX_RESTORE_LENGTH;
      }
      checkText(line, piece, limit);
      if (place === pieces.length - 1) break;
      yield line;
      [line, limit] = ["", MAX_LINE_LENGTH];
    }
  }
  line += decoder.decode();
  if (line !== "") throw new InputError(`${quoted(line)} is cut short. End it with a line feed.`);
}

/** Reads one line, for a batch of `games`. */
export function parseRequest(line: string, games: number): Request {
  const [verb, value, extra] = line.trim().split(/\s+/, 3);
  if (extra !== undefined || ((verb === "close" || verb === "save") && value !== undefined)) {
    throw new InputError(`${quoted(line)} has too many words. Write actions with no spaces.`);
  }
  switch (verb) {
    case "step":
      return { verb, actions: parseActions(value ?? "", games) };
    case "reset":
      if (value === undefined) return { verb };
      return { verb, seed: within("seed", () => integerIn(value, 0, MAX_SEED)) };
    case "render":
    case "replay":
      return { verb, slot: within("slot", () => integerIn(value, 0, games - 1)) };
    case "restore":
      return { verb, history: parseHistory(value ?? "", games) };
    case "save":
    case "close":
      return { verb };
  }
  throw unknownChoice("request", verb, VERBS);
}

/** Checks a line that has just grown by `piece`. */
function checkText(line: string, piece: string, limit: number): void {
  if (line.length > limit) {
    throw new InputError(`it is longer than the limit of ${grouped(limit)} characters.`);
  }
  if (!NOT_TEXT.test(piece)) return;
  throw new InputError(`${quoted(line)} is not ASCII text. Write actions as digits, not as bytes.`);
}

function parseActions(digits: string, games: number): Uint8Array {
  const slot = digits.search(/[^012]/);
  if (slot >= 0) throw new InputError(`action ${slot} is ${quoted(digits[slot])}. Use 0, 1 or 2.`);
  if (digits.length !== games) {
    throw new InputError(`step needs a digit for each game: ${games}, not ${digits.length}.`);
  }
  const actions = new Uint8Array(games);
  for (let slot = 0; slot < games; slot++) actions[slot] = digits.charCodeAt(slot) - DIGIT_ZERO;
  return actions;
}
