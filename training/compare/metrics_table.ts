import { InputError, within } from "../../support/input_error.ts";
import { integerIn, numberIn } from "../../support/numbers.ts";

/** `metrics.csv`, as the cells that are not empty in each column. Steps rise. */
export type MetricsTable = ReadonlyMap<
  string,
  readonly (readonly [steps: number, value: number])[]
>;

/** Reads `metrics.csv`, also as a spreadsheet saves it: with semicolons or tabs, and decimal commas. */
export function parseMetrics(text: string): MetricsTable {
  const lines = text.split(/\r\n?|\n/);
  const headerAt = lines.findIndex((line) => /(^|[,;\t])[" ]*steps[" ]*[,;\t]/.test(line));
  if (headerAt < 0) throw new InputError('no line is a header with the column "steps".');
  const [delimiter] = /[;\t]/.exec(lines[headerAt]) ?? [","];
  const header = cellsOf(lines[headerAt], delimiter);
  const table = new Map(header.filter(Boolean).map((name) => [name, [] as [number, number][]]));
  lines.forEach((line, at) => {
    const cells = cellsOf(line, delimiter);
    if (at <= headerAt || cells.every((cell) => cell === "")) return;
    within(`line ${at + 1}`, () => {
      if (cells.slice(header.length).some(Boolean)) {
        throw new InputError(`it has ${cells.length} cells, and the header has ${header.length}.`);
      }
      const steps = integerIn(cells[header.indexOf("steps")], 0, Number.MAX_SAFE_INTEGER);
      cells.forEach((cell, column) => {
        if (cell === "") return;
        table.get(header[column])?.push([steps, within(header[column], () => valueOf(cell))]);
      });
    });
  });
  for (const points of table.values()) points.sort(([one], [other]) => one - other);
  return table;
}

/** No cell of ours holds a quotation mark, so those are only ever round one. */
function cellsOf(line: string, delimiter: string): string[] {
  const cells = [""];
  line.split('"').forEach((part, place) => {
    const [first, ...others] = place % 2 === 1 ? [part] : part.split(delimiter);
    cells[cells.length - 1] += first;
    for (const other of others) cells.push(other);
  });
  return cells.map((cell) => cell.trim());
}

function valueOf(cell: string): number {
  return numberIn(cell.replace(",", "."), -Number.MAX_VALUE, Number.MAX_VALUE);
}
