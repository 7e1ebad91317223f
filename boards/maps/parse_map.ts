import { MAX_SIDE } from "../../engine/grid.ts";
import { InputError } from "../../support/input_error.ts";
import { type Line, typedLines } from "../../support/tokens.ts";
import { arrayRows } from "./map_array.ts";
import { drawnRows } from "./map_drawing.ts";
import { wallsAndFreeCells } from "./marks.ts";

const BLOCK_COMMENT = /\/\*[^]*?(\*\/|$)/g;
/** A `#` that is no wall, since a word follows: `# my map` or `#define`, but not `#REF!`. */
const REMARK =
  /(^\s*#+(?!#|n\/a|[a-z/0]+[!?])[^#./,;]{0,80}?|\s#\s{0,8})([\p{L}\ufffd])((?!\2)\p{L}|\ufffd)/iu;
const MACRO = /^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+\(?(\d+)u?\)?[ \t]*(\/[/*].*)?$/gm;
/** Far above any map: the lines or the characters of one, and the lines times the longest. */
const [MAX_SPAN, MAX_AREA] = [50_000, 2_000_000];

/**
 * Reads a map that is drawn in characters, saved from a spreadsheet, or pasted from firmware as a C
 * array. Returns rows of `#` and `.`; a flat array of no declared width comes back as one row.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * assert.deepEqual(parseMap("0,0,1\n0,0,0"), ["..#", "..."]);
 * ```
 */
export function parseMap(text: string): string[] {
  const code = text.replace(BLOCK_COMMENT, (comment) => comment.replace(/[^\r\n]+/g, ""));
  const lines = [...typedLines(code, withoutComment).take(MAX_SPAN + 1)];
  const macros = new Map(code.matchAll(MACRO).map(([, name, value]) => [name, Number(value)]));
  checkSize(lines);
  const rows = arrayRows(lines, macros) ?? drawnRows(lines);
  if (rows.length > 0) return wallsAndFreeCells(rows);
  throw new InputError(
    "there is no map here. Draw rows of # and ., or paste a C array of 0 and 1.",
  );
}

function withoutComment(line: string): string {
  // A line that ends in a wall is a row, whatever is drawn in it.
  const remark = line.trimEnd().endsWith("#") ? -1 : line.search(REMARK);
  const starts = [line.indexOf("//"), remark].filter((start) => start >= 0);
  return starts.length === 0 ? line : line.slice(0, Math.min(...starts)).trimEnd();
}

function checkSize(lines: readonly Line[]): void {
  const longest = lines.reduce((most, { text }) => Math.max(most, text.length), 0);
  if (Math.max(lines.length, longest) <= MAX_SPAN && lines.length * longest <= MAX_AREA) return;
  throw new InputError(
    `this is far larger than a map, which has at most ${MAX_SIDE} rows of ${MAX_SIDE} cells.`,
  );
}
