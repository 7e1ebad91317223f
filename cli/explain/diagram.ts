import { NO_CELL } from "../../engine/grid.ts";
import type { View } from "../../engine/view.ts";

export const DIAGRAM_KEY = "@ is the head, * the food, and arrows run from the tail";
const ARROWS = ">v<^";

/** A position as text, in which the order of the body can be followed. */
export function diagramOf({ grid, snake, food }: View): string {
  const marks = Array.from(
    { length: grid.cellCount },
    (_, cell): string => grid.isWall(cell) ? "#" : ".",
  );
  if (food !== NO_CELL) marks[food] = "*";
  snake.cells().forEach((cell, segment, cells) => {
    marks[cell] = segment === 0 ? "@" : ARROWS[grid.directionTo(cell, cells[segment - 1])];
  });
  return Array.from(
    { length: grid.height },
    (_, y) => `  ${marks.slice(y * grid.width, (y + 1) * grid.width).join(" ")}`,
  ).join("\n");
}
