import Table from "cli-table3";
import { oneLine, printable } from "../../support/printable.ts";

const NO_BORDERS = Object.fromEntries(
  ["top", "bottom", "left", "right", "mid"].flatMap((side) =>
    ["", "-mid", "-left", "-right"].map((corner) => [side + corner, ""])
  ),
);

/**
 * Plain aligned columns under a header. The first holds names, each kept to one line. Columns from
 * `firstNumeric` on are aligned right.
 */
export function table(head: string[], rows: string[][], firstNumeric = head.length): string {
  const layout = new Table({
    head,
    chars: { ...NO_BORDERS, middle: "  " },
    colAligns: head.map((_, column) => column < firstNumeric ? "left" : "right"),
    style: { "head": [], "border": [], "padding-left": 0, "padding-right": 0 },
  });
  layout.push(...rows.map(([name, ...cells]) => [oneLine(name), ...cells.map(printable)]));
  return layout.toString().replace(/ +$/gm, "");
}
