import type { Grid } from "../../engine/grid.ts";
import type { Agent } from "../agent.ts";

type Warn = (message: string) => void;

/** The scripted agents, weakest first. Each is loaded only when it is asked for. */
const SCRIPTED = {
  random: async () => (await import("./random.ts")).randomAgent,
  greedy: async () => (await import("./greedy.ts")).greedyAgent,
  survivor: async () => (await import("./survivor.ts")).survivorAgent,
  cycle: async () => (await import("./cycle.ts")).cycleAgent,
  champion: async () => (await import("./champion/champion.ts")).championAgent,
} satisfies Record<string, () => Promise<(grid: Grid, warn: Warn) => Agent>>;

/** The name of a scripted agent. */
export type ScriptedName = keyof typeof SCRIPTED;

export const SCRIPTED_NAMES = Object.keys(SCRIPTED) as readonly ScriptedName[];

/** Makes a scripted agent for a grid. `warn` hears of a map that it cannot be sure to fill. */
export async function scriptedAgent(name: ScriptedName, grid: Grid, warn: Warn): Promise<Agent> {
  return (await SCRIPTED[name]())(grid, warn);
}
