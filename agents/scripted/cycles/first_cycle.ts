import type { Grid } from "../../../engine/grid.ts";
import type { View } from "../../../engine/view.ts";
import type { Cover } from "./cover.ts";
import { findCycle } from "./find_cycle.ts";

/**
 * Gives each game the cycle to begin with: one along the snake if there is one, or else any. It
 * searches once for all games that start alike, and warns once if the grid has no cycle.
 */
export function firstCycles(
  grid: Grid,
  warn: (message: string) => void,
): (view: View) => Cover | null {
  let anyCycle: Cover | null | undefined;
  let last: { body: string; cycle: Cover | null } | undefined;
  return ({ snake, steps }) => {
    if (anyCycle === undefined) {
      anyCycle = findCycle(grid);
      if (anyCycle === null) {
        warn(
          "found no Hamiltonian cycle on this grid, so the snake plays for length and may not win.",
        );
      }
    }
    // A game that is taken over half way may lie on no cycle, which takes long to find out.
    if (anyCycle === null || steps > 0) return anyCycle;
    const body = String(snake.cells());
    if (last?.body !== body) last = { body, cycle: findCycle(grid, snake) ?? anyCycle };
    return last.cycle;
  };
}
