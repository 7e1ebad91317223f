import type { Action } from "../../engine/direction.ts";
import { Random } from "../../engine/random.ts";
import type { Agent } from "../agent.ts";

/** Chooses among the three actions with equal chance. */
export function randomAgent(): Agent {
  const random = new Random();
  return {
    start: (_view, agentSeed) => random.seed(agentSeed),
    decide: () => random.below(3) as Action,
  };
}
