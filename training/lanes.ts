import { Direction } from "../engine/direction.ts";
import type { Cell, Grid } from "../engine/grid.ts";

/**
 * Whether a move keeps to a plan of two-lane streets: even rows run right and odd rows left, even
 * columns up and odd columns down. A snake that keeps to them, and keeps the free cells together,
 * can always fill the grid.
 *
 * On even sides a learner finds such streets by itself. Where an odd side wraps, two lanes meet
 * that run the same way, so the plan bends. With an odd height, the last row is a ring road and
 * nothing crosses from it to the first. With an odd width, column 0 is only crossed, and the
 * lanes on either side of it must feed it.
 */
export function keepsToLanes(grid: Grid, from: Cell, direction: Direction): boolean {
  const x = grid.x(from);
  const y = grid.y(from);
  const isEvenRow = y % 2 === 0;
  if (direction === Direction.right) return isEvenRow;
  if (direction === Direction.left) return !isEvenRow;

  const isUp = direction === Direction.up;
  if (isUp !== (x % 2 === 0)) return false;
  if (grid.height % 2 === 1 && y === (isUp ? 0 : grid.height - 1)) return false;
  const feedsColumnZero = x === (isEvenRow ? grid.width - 1 : 1);
  return grid.width % 2 === 0 || (x > 0 && !feedsColumnZero);
}
