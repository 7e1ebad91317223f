import { InputError } from "../../support/input_error.ts";
import { isFramed, isFreeMark, type MarkRow } from "./marks.ts";

/** How a map's rows were laid out. */
export interface MapLayout {
  /** A character a cell, where a table has delimiters. */
  readonly isDrawing: boolean;
  readonly followsTitle: boolean;
}

/** Decides which blanks are free cells, and drops those that are only spacing. */
export function withBlanksSettled(rows: readonly MarkRow[], layout: MapLayout): MarkRow[] {
  const filled = rows.filter(isFilled);
  if (filled.length === 0) return [];
  const used = usedColumns(filled);
  const [left, right] = [used[0], used.at(-1)!];
  const span = Array.from({ length: right - left + 1 }, (_, x) => left + x);
  if (!filled.some(({ marks }) => marks.some(isFreeMark))) {
    // A frame shows where the map ends, and whether it has a space between its cells.
    const isSpaced = layout.isDrawing && used.every((x) => (x - left) % 2 === 0);
    const inFrame = cropped(filled, span.filter((_, x) => !isSpaced || x % 2 === 0));
    return isFramed(inFrame) ? inFrame : withBlanksFree(rows, layout);
  }
  const aligned = cropped(filled, layout.isDrawing ? used : span);
  const packed = filled.map(({ line, marks }) => ({ line, marks: marks.filter(Boolean) }));
  const gap = aligned.find(({ marks }) => marks.includes(""));
  if (gap === undefined || !isEven(filled)) return packed;
  if (!isEven(packed)) return layout.isDrawing ? aligned : withBlanksFree(rows, layout);
  if (layout.isDrawing && filled.every(({ marks }) => isSpacedOut(marks))) return packed;
  throw unclear(`line ${gap.line} has a blank`);
}

/** For a map that has no mark for a free cell. An editor may have trimmed the ends of its rows. */
function withBlanksFree(rows: readonly MarkRow[], { followsTitle }: MapLayout): MarkRow[] {
  const width = rows.reduce((most, { marks }) => Math.max(most, marks.length), 0);
  const isRow = (row: MarkRow): boolean => isFilled(row) || row.marks.length === width;
  const inside = rows.slice(rows.findIndex(isRow), rows.findLastIndex(isRow) + 1);
  const isDoubleSpaced = inside.length > 3 &&
    inside.every((row, y) => isRow(row) === (y % 2 === 0));
  const doubtful = followsTitle && !isFilled(inside[0])
    ? inside[0]
    : inside.find((row) => !isRow(row) && !isDoubleSpaced);
  if (doubtful) throw unclear(`line ${doubtful.line} is empty`);
  return cropped(inside.filter(isRow), Array.from({ length: width }, (_, x) => x));
}

function unclear(finding: string): InputError {
  return new InputError(
    `${finding}, which could be free or only spacing. Write a free cell as . or 0.`,
  );
}

function isFilled({ marks }: MarkRow): boolean {
  return marks.some(Boolean);
}

function isEven(rows: readonly MarkRow[]): boolean {
  return rows.every(({ marks }) => marks.length === rows[0].marks.length);
}

function isSpacedOut(marks: readonly string[]): boolean {
  return marks.every((mark, x) => mark === "" || !marks[x + 1]);
}

/** The columns that have a mark in any row, in order. */
function usedColumns(rows: readonly MarkRow[]): number[] {
  const used = new Set(rows.flatMap(({ marks }) => marks.flatMap((mark, x) => mark ? x : [])));
  return [...used].sort((a, b) => a - b);
}

function cropped(rows: readonly MarkRow[], columns: readonly number[]): MarkRow[] {
  return rows.map(({ line, marks }) => ({ line, marks: columns.map((x) => marks[x] ?? "") }));
}
