import Table from "cli-table3";

const NO_BORDERS = Object.fromEntries(
  ["top", "bottom", "left", "right", "mid"].flatMap((side) =>
    ["", "-mid", "-left", "-right"].map((corner) => [side + corner, ""])
  ),
);

/** Plain aligned columns under a header. Columns from `firstNumeric` on are aligned right. */
export function table(head: string[], rows: string[][], firstNumeric = head.length): string {
  const layout = new Table({
    head,
    chars: { ...NO_BORDERS, middle: "  " },
    colAligns: head.map((_, column) => column < firstNumeric ? "left" : "right"),
    style: { "head": [], "border": [], "padding-left": 0, "padding-right": 0 },
  });
  layout.push(...rows);
  return layout.toString().replace(/ +$/gm, "");
}
