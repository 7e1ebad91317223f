import type { Grid } from "../../engine/grid.ts";
import type { View } from "../../engine/view.ts";
import type { Agent } from "../agent.ts";

/**
 * An agent that is built for one grid, built again whenever a game brings another. It plays by the
 * cautious view, where there is one.
 */
export function onEachGrid(build: (grid: Grid) => Agent): Agent {
  let grid: Grid | undefined;
  let agent: Agent;
  const agentFor = (view: View): Agent => {
    if (view.grid !== grid && view.grid.key() !== grid?.key()) agent = build(view.grid);
    grid = view.grid;
    return agent;
  };
  return {
    start: (view, agentSeed, game) =>
      agentFor(view).start?.(view.cautious ?? view, agentSeed, game),
    decide: (view) => agentFor(view).decide(view.cautious ?? view),
  };
}
