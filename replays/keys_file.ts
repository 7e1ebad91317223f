import type { Board } from "../engine/board.ts";
import { choose } from "../support/choices.ts";
import { MB, readParsed } from "../support/files.ts";
import { InputError, quoted, within } from "../support/input_error.ts";
import { integerIn } from "../support/numbers.ts";
import { tokenise } from "../support/tokens.ts";
import { MAX_STEPS, type Press } from "./replay.ts";

const MAX_FILE_BYTES = 16 * MB;
/** A spreadsheet's `#N/A` or `#REF!` is a broken cell, not a comment. */
const COMMENT = /#(?!N\/A|[A-Z/0]+[!?][,;\t]).*/;
const STEP_WORD = /^steps?$/;

/**
 * Reads lines of `STEP BUTTON...`. A title or a header row above them is passed over.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { setUp } from "../mod.ts";
 * const presses = parseKeys("step,button\n3,Down", setUp("pico").board);
 * assert.deepEqual(presses, [{ step: 3, button: "down" }]);
 * ```
 */
export function parseKeys(text: string, board: Board): Press[] {
  const presses: Press[] = [];
  let header: readonly string[] | undefined;
  for (const { line, words } of tokenise(text, COMMENT)) {
    if (presses.length === 0 && isHeading(words, board)) {
      header = words;
      continue;
    }
    const isStepLast = header?.length === 2 && STEP_WORD.test(header[1]) && !isNumber(words[0]);
    const stepFirst = isStepLast ? [words.at(-1)!, ...words.slice(0, -1)] : words;
    for (const press of within(`line ${line}`, () => pressesOf(stepFirst, board))) {
      presses.push(press);
    }
  }
  const isBlank = header === undefined || header.some((word) => STEP_WORD.test(word));
  if (presses.length > 0 || isBlank) return presses.sort((a, b) => a.step - b.step);
  throw new InputError(`no line has the form STEP BUTTON, as in "${example(board)}".`);
}

/** Reads a keys file. */
export function loadKeys(path: string, board: Board): Press[] {
  return readParsed(path, MAX_FILE_BYTES, (text) => parseKeys(text, board));
}

/** A first press that is mistyped, as `l0 up` or `At step 3 press up`, must not pass for a title. */
function isHeading(words: readonly string[], { controls: { buttons } }: Board): boolean {
  if (isNumber(words[0])) return false;
  const parts = words.flatMap((word) => word.match(/\d+|\p{L}+/gu) ?? []);
  const isWord = (part = "0"): boolean => !buttons.includes(part) && !isNumber(part);
  const hasButton = parts.some((part, at) => {
    const isArticle = part === "a" && isWord(parts[at + 1]) && parts[at - 1] !== "press";
    return buttons.includes(part) && !isArticle;
  });
  const namesStep = parts.some((part, at) => part === "step" && isNumber(parts[at + 1] ?? ""));
  const mayNameStep = parts.some((part) => isNumber(part) || part === "step");
  return !namesStep && !(hasButton && (mayNameStep || parts.filter(isWord).length <= 1));
}

function isNumber(word: string): boolean {
  return /^[+-]?\d+(\.\d*)?(e[+-]?\d+)?$/.test(word);
}

function pressesOf([first, ...buttons]: readonly string[], board: Board): Press[] {
  if (!isNumber(first)) {
    throw new InputError(
      `${quoted(first)} is no step. Write STEP BUTTON, as in "${example(board)}", ` +
        "and start a remark with #.",
    );
  }
  const step = within("step", () => integerIn(first, 1, MAX_STEPS));
  if (buttons.length === 0) {
    throw new InputError(`step ${step} has no button. Name one, or remove the line.`);
  }
  if (/^\d{3}$/.test(buttons[0])) {
    throw new InputError(`write the step with no separator, as in ${first}${buttons[0]}.`);
  }
  return buttons.map((typed) => ({
    step,
    button: choose(`${board.name} button`, typed, board.controls.buttons),
  }));
}

function example(board: Board): string {
  return `3 ${board.controls.buttons[0]}`;
}
