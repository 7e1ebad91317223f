import { MAX_SIDE } from "../../engine/grid.ts";
import { InputError } from "../../support/input_error.ts";
import type { Line } from "../../support/tokens.ts";
import { type MarkRow, plainMark } from "./marks.ts";

/** A string, a brace or bracket, an equals sign, or a word. */
const TOKEN = /"[^"]*"|'[^']*'|[{}[\]=]|[^\s,;:|{}[\]="']+/g;
/** Where the values of a C array or of a JSON or Python list begin. */
const OPENING = /\{(?<=(^|=)\s*\{)|\{\s*$|\[(?<=(^|=)\s*\[)\s*([["']|\d\s*,|$)/;

/** What is between a pair of braces. */
interface List {
  readonly line: number;
  readonly items: (string | List)[];
}

/** The sides that a declaration gives, where it has a number for them. */
interface Sides {
  readonly width?: number;
  readonly height?: number;
}

/**
 * The rows of a C array, or of a list in JSON or Python; nothing if there is none. `macros` holds
 * the numbers that `#define` names. A flat array of no declared width is one row.
 */
export function arrayRows(
  lines: readonly Line[],
  macros: ReadonlyMap<string, number>,
): MarkRow[] | undefined {
  const openingIn = ({ text }: Line): number => text.search(OPENING);
  const first = lines.findIndex((line) => openingIn(line) >= 0);
  if (first < 0) return undefined;
  const { line, text } = lines[first], start = openingIn(lines[first]);
  const lists = listsIn([{ line, text: text.slice(start) }, ...lines.slice(first + 1)]);
  // Rows that were pasted without their array have no braces round them all.
  const array = lists.length === 1 ? lists[0] : { line, items: lists };
  const above = lines.slice(0, first).findLast(({ text }) => text.trim())?.text ?? "";
  return rowsOf(array, declaredSides(`${above} ${text.slice(0, start)}`, macros));
}

function listsIn(lines: readonly Line[]): List[] {
  const lists: List[] = [];
  const open: List[] = [];
  for (const { line, text } of lines) {
    for (const token of text.match(TOKEN) ?? []) {
      if (token === "{" || token === "[") {
        const list = { line, items: [] };
        (open.at(-1)?.items ?? lists).push(list);
        if (open.push(list) > 2) throw moreThanOneMap(line, "a third level of braces");
      } else if (token === "}" || token === "]") {
        open.pop();
      } else if (token === "=" && open.length === 0) {
        throw moreThanOneMap(line, "a second array");
      } else {
        open.at(-1)?.items.push(token);
      }
    }
  }
  if (open.length === 0) return lists;
  throw new InputError(`the { on line ${open.at(-1)!.line} is never closed. Add its }.`);
}

function moreThanOneMap(line: number, sign: string): InputError {
  return new InputError(`line ${line} starts ${sign}. Keep one map in a file.`);
}

function declaredSides(declaration: string, macros: ReadonlyMap<string, number>): Sides {
  const sides = declaration.slice(-200).match(/\[([^[\]]*)\]\s*\[([^[\]]*)\][\w\s]*=\s*$/) ?? [];
  const [height, width] = sides.slice(1).map((side) => side.trim())
    .map((side) => /^\d+$/.test(side) ? Number(side) : macros.get(side));
  return { width, height };
}

function rowsOf({ line, items }: List, sides: Sides): MarkRow[] {
  const isText = (item: string | List): item is string =>
    typeof item === "string" && /^["'].{2,}["']$/.test(item);
  // The declared width of a string counts its closing zero, and is not the map's.
  if (items.every(isText)) return items.map((row) => ({ line, marks: marksIn(row) }));
  if (items.every((item) => typeof item === "string")) {
    const marks = items.flatMap(marksIn);
    const width = sides.width ?? Math.ceil(marks.length / (sides.height || 1));
    return declaredRows(flatRows({ line, marks }, width), sides);
  }
  const rows = items.map((row) => {
    if (typeof row !== "string" && row.items.every((item) => typeof item === "string")) {
      return { line: row.line, marks: row.items.flatMap(marksIn) };
    }
    throw new InputError(`the array on line ${line} has cells outside its rows. Brace every row.`);
  });
  return declaredRows(rows, sides);
}

function marksIn(item: string): string[] {
  const text = item.toLowerCase();
  if (/^["']/.test(text)) return [...text.slice(1, -1)].map((mark) => mark.trim());
  return /^[#.01]+$/.test(text) ? [...plainMark(text)] : [plainMark(text)];
}

function flatRows({ line, marks }: MarkRow, width: number): MarkRow[] {
  return Array.from(
    { length: Math.ceil(marks.length / Math.max(width, 1)) },
    (_, y) => ({ line, marks: marks.slice(y * width, (y + 1) * width) }),
  );
}

/** As in C, what is left out is 0. */
function declaredRows(rows: MarkRow[], { width, height = rows.length }: Sides): MarkRow[] {
  if (width === undefined) return rows;
  const declared = `the array is declared [${height}][${width}]`;
  if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_SIDE) {
    throw new InputError(`${declared}, and a side of a map is 2 to ${MAX_SIDE}.`);
  }
  const long = rows.findIndex(({ marks }) => marks.length > width);
  if (long >= 0) {
    throw new InputError(`${declared}, and row ${long + 1} has ${rows[long].marks.length} cells.`);
  }
  if (rows.length > height) throw new InputError(`${declared}, and has ${rows.length} rows.`);
  return Array.from({ length: height }, (_, y) => ({
    line: rows[y]?.line ?? 0,
    marks: Array.from({ length: width }, (_, x) => rows[y]?.marks[x] ?? "0"),
  }));
}
