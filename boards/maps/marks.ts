import { InputError, quoted } from "../../support/input_error.ts";

/** A row of a map as it was typed: a mark for each cell, in lower case, and "" for a blank one. */
export interface MarkRow {
  /** From 1, as an editor counts. */
  readonly line: number;
  readonly marks: readonly string[];
}

const FREE = [".", "0", "_", "·", "□", "⬜"];
/** A map keeps to one of these sets. Beside `#`, an `x` or a `2` could be the food or the start. */
const WALL_SETS = [["#", "1"], ["1", "2"], ["x"], ["w"], ["█", "▓", "■", "⬛"]];

/** Whether a mark says outright that its cell is free. */
export function isFreeMark(mark: string): boolean {
  return FREE.includes(mark);
}

/** Whether a mark is a cell in some map. */
export function isMark(mark: string): boolean {
  return isFreeMark(mark) || WALL_SETS.some((walls) => walls.includes(mark));
}

/** `0x01`, `1u`, `true`, a spreadsheet's `1.0` or `1,0` and NumPy's `1.0e+00` are all `1`. */
export function plainMark(word: string): string {
  if (word === "true" || word === "false") return word === "true" ? "1" : "0";
  return word.replace(/^(?:0x0*(\d)u?|(\d)(?:u|(?:[.,]0+)?(?:e\+0+)?))$/, "$1$2");
}

/** Whether the first and last rows and columns are all of one mark, which is then a wall. */
export function isFramed(rows: readonly MarkRow[]): boolean {
  const [corner = ""] = rows[0]?.marks ?? [];
  return corner !== "" && !isFreeMark(corner) && rows.length > 2 &&
    rows.every(({ marks }, y) =>
      marks.length === rows[0].marks.length &&
      (y === 0 || y === rows.length - 1 ? marks : [marks[0], marks.at(-1)])
        .every((mark) => mark === corner)
    );
}

/** Rows of `#` and `.`. A mark that could be a wall or a free cell is refused. */
export function wallsAndFreeCells(rows: readonly MarkRow[]): string[] {
  const isSurelyFree = (mark: string): boolean => mark === "" || isFreeMark(mark);
  // Beside other free cells, a dash is as likely a piece of a box.
  const isDashFree = !isFramed(rows) && !rows.some(({ marks }) => marks.some(isSurelyFree));
  const isFree = (mark: string): boolean => isSurelyFree(mark) || (isDashFree && mark === "-");
  const others = rows.flatMap(({ marks }) => marks.filter((mark) => !isFree(mark)));
  const covered = (walls: string[]): number => others.filter((mark) => walls.includes(mark)).length;
  const walls = [...WALL_SETS, isFramed(rows) ? [others[0]] : []]
    .reduce((best, set) => covered(set) > covered(best) ? set : best);
  const map = rows.map(({ line, marks }, y) => {
    const stray = marks.find((mark) => !isFree(mark) && !walls.includes(mark));
    if (stray === undefined) return marks.map((mark) => isFree(mark) ? "." : "#").join("");
    throw new InputError(
      `row ${y + 1} (line ${line}) has ${quoted(stray)}, which could be a wall or a free cell. ` +
        "Write a wall as # or 1, and a free cell as . or 0.",
    );
  });
  if (map.some((row) => row.includes("."))) return map;
  throw new InputError(
    `every cell is ${[...new Set(others)].map(quoted).join(" or ")}, and so a wall. ` +
      "Write a free cell as . or 0.",
  );
}
