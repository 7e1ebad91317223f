import type { Grid } from "../../../engine/grid.ts";
import type { Agent } from "../../agent.ts";
import { cycleAgent } from "../cycle.ts";

/** Our best scripted player. */
export function championAgent(grid: Grid, warn: (message: string) => void): Agent {
  return cycleAgent(grid, warn);
}
