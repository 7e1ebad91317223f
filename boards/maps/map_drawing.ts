import { type Line, wordsOf } from "../../support/tokens.ts";
import { withBlanksSettled } from "./blanks.ts";
import { isMark, type MarkRow, plainMark } from "./marks.ts";

/** Where several are on every line, the first is meant: `1,0;0,0` has decimal commas. */
const DELIMITERS = [";", "|", ",", "、", ":", "\t"];
/** What underlines a title, or the header of a table in Markdown. */
const RULE = /^[\s|:]*[-=]{3}[\s|:=-]*$/;

/** The rows of a map that is drawn, or saved from a spreadsheet. */
export function drawnRows(lines: readonly Line[]): MarkRow[] {
  const titles = titleCount(lines);
  const body = withoutTerminators(lines.slice(titles));
  const delimiter = delimiterOf(body);
  const table = body.map(({ line, text }) => ({
    line,
    marks: delimiter ? cellsOf(text, delimiter) : [unquoted(text)],
  }));
  const isDrawing = !delimiter || isOneColumnOfRows(table);
  const rows = isDrawing
    ? table.map(({ line, marks }) => ({ line, marks: charactersOf(marks.join("")) }))
    : tableRows(table, hasRowNumbers(lines[titles - 1], delimiter));
  return withBlanksSettled(rows, { isDrawing, followsTitle: titles > 0 });
}

/** The lines down to the last title or header. */
function titleCount(lines: readonly Line[]): number {
  const filled = lines.map(({ text }, at) => ({ text, at })).filter(({ text }) => wordsOf(text)[0]);
  // In a map whose free cells are dashes, a line of them is a row.
  const lastDashed = filled.findLastIndex(({ text }) => text.includes("-"));
  const first = filled.findIndex(({ text }, place) =>
    !isTitle(text, filled[place + 1]?.text ?? "") &&
    !(place > 0 && place >= lastDashed && RULE.test(text))
  );
  return first < 0 ? lines.length : (filled[first - 1]?.at ?? -1) + 1;
}

/** A row with a mark that we do not know must not pass for a title, or every wall would move. */
function isTitle(text: string, below: string): boolean {
  const words = wordsOf(text).map(plainMark);
  const characters = [...words.join("")];
  const isColumnNumbers = words.length > 2 && words.every((word, x) => +word === +words[0] + x);
  // A level's number, or the map's size.
  const isLabel = /^\s*\d{1,2}( *[ ,x×] *\d\d?)?\s*$/.test(text) &&
    characters.length < wordsOf(below).map(plainMark).join("").length;
  const isBanner = /^\s*#+ +\p{L}{3}.*#\s*$/u.test(text.slice(0, 200));
  if (isColumnNumbers || isLabel || isBanner) return true;
  if (!/[\p{L}\p{N}]/u.test(text) || new Set(characters).size === 1) return false;
  // In a table each word is a cell, and in a drawing each character.
  const items = words.length > 2 ? words : characters;
  const cells = items.filter((item) => isMark(item) || /^[#.01]+$/.test(item));
  const linesUp = text.length === below.length || items.length === wordsOf(below).length;
  const isOddRow = linesUp && cells.some((cell) => /[#.01]/.test(cell)) && !/\p{L}{3}/u.test(text);
  return 2 * cells.length <= items.length && !isOddRow;
}

/** Drops the `;` of `0 1 0;` and the `,` of `"#..",`: a mark that ends rows and parts no cells. */
function withoutTerminators(lines: readonly Line[]): readonly Line[] {
  const isOnlyAtEnds = (mark: string): boolean =>
    lines.every(({ text }) => !wordsOf(text)[0] || !text.trimEnd().slice(0, -1).includes(mark));
  const hasRuns = lines.some(({ text }) => wordsOf(text).map(plainMark).join("").length > 1);
  const terminators = [",", ";"].filter((mark) => hasRuns && isOnlyAtEnds(mark));
  return lines.map(({ line, text }) => {
    if (!terminators.includes(text.trimEnd().slice(-1))) return { line, text };
    return { line, text: wordsOf(text)[0] ? text.trimEnd().slice(0, -1) : "" };
  });
}

function delimiterOf(lines: readonly Line[]): string | undefined {
  const filled = lines.filter(({ text }) => text !== "");
  return DELIMITERS.find((delimiter) =>
    2 * filled.filter(({ text }) => text.includes(delimiter)).length > filled.length
  );
}

function cellsOf(text: string, delimiter: string): string[] {
  if (text === "") return [];
  const inner = delimiter === "|" ? text.trim().replace(/^\|(.*)\|$/, "$1") : text;
  return inner.split(delimiter).map(unquoted);
}

function unquoted(cell: string): string {
  return cell.trim().match(/^["'“]([^"']*)["'”]$/)?.[1] ?? cell;
}

/** As when a drawing is indented with tabs, or pasted into a spreadsheet. */
function isOneColumnOfRows(table: readonly MarkRow[]): boolean {
  const filled = table.map(({ marks }) => marks.filter((cell) => cell.trim() !== ""));
  return filled.every((cells) => cells.length <= 1) &&
    filled.flat().some((cell) => plainMark(cell.trim().toLowerCase()).length > 1);
}

function charactersOf(text: string): string[] {
  return [...text.toLowerCase().replace(/\S+/g, (word) => plainMark(unquoted(word)))].map((mark) =>
    mark.trim()
  );
}

function tableRows(table: readonly MarkRow[], hasRowNumbers: boolean): MarkRow[] {
  return table.map(({ line, marks }) => ({
    line,
    marks: marks.slice(Number(hasRowNumbers))
      .map((cell) => plainMark(cell.trim().toLowerCase())),
  }));
}

/** A header such as `,0,1,2` leaves its first cell empty above them. */
function hasRowNumbers(header: Line | undefined, delimiter: string): boolean {
  const [corner, ...names] = cellsOf(header?.text ?? "", delimiter).map((cell) => cell.trim());
  return corner === "" && names.length > 1 && names.every((name) => name !== "");
}
