import type { Grid } from "../../../engine/grid.ts";
import type { View } from "../../../engine/view.ts";
import type { Cover } from "./cover.ts";
import { findCycle } from "./find_cycle.ts";

const NO_CYCLE =
  "found no Hamiltonian cycle on this grid, so the snake plays for length and may not win.";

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

  function any(): Cover | null {
    if (anyCycle !== undefined) return anyCycle;
    anyCycle = findCycle(grid);
    if (anyCycle === null) warn(NO_CYCLE);
    return anyCycle;
  }

  return ({ snake, steps }) => {
    // A game that is taken over half way may lie on no cycle, which takes long to find out.
    if (steps > 0) return any();
    const body = String(snake.cells());
    if (last?.body !== body) last = { body, cycle: findCycle(grid, snake) ?? any() };
    return last.cycle;
  };
}
