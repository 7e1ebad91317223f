import type { Grid } from "../engine/grid.ts";
import type { View } from "../engine/view.ts";
import { MAX_STEPS } from "../replays/replay.ts";

/** The steps without food after which a game is given up, unless the user says otherwise. */
export function defaultStall(grid: Grid): number {
  return 4 * grid.cellCount;
}

/** Whether to give a game up. A `stall` of 0 leaves only the limit on all steps. */
export function hasStalled(game: Pick<View, "steps" | "stepsSinceFood">, stall: number): boolean {
  return (game.stepsSinceFood >= stall && stall > 0) || game.steps >= MAX_STEPS;
}
