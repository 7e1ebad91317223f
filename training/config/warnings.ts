import { relative } from "node:path";
import { GENERAL_MODEL, isShippedName } from "../../agents/neural/shipped.ts";
import { cycleAgent } from "../../agents/scripted/cycle.ts";
import { onEachGrid } from "../../agents/scripted/on_each_grid.ts";
import { Runner } from "../../agents/runner.ts";
import { BUILT_IN_AGENTS, parseAgentSpec, shadowWarning } from "../../agents/spec.ts";
import { mapWarning } from "../../cycles/obstacles.ts";
import type { Setup } from "../../engine/board.ts";
import { Stream } from "../../engine/seeds.ts";
import { setupsOf } from "./map_mix.ts";
import type { ResolvedConfig } from "./resolved_config.ts";
import type { TrainConfig } from "./train_config.ts";

const TRIAL_GAMES = 32;
/** No game is begun after so many steps, so that a large grid delays nothing. */
const TRIAL_STEPS = 200_000;

/** What a user should hear before a new run into the folder `out` spends their time. */
export function warningsBefore(
  setup: Setup,
  config: ResolvedConfig,
  { from }: TrainConfig,
  out: string,
): string[] {
  const warnings = [
    ...[relative(".", out), from ?? ""].filter((name) => BUILT_IN_AGENTS.includes(name))
      .map((name) => shadowWarning(parseAgentSpec(name))),
    from === GENERAL_MODEL && !isShippedName(from) &&
    `Going on from the folder ./${from}, and not from the shipped model of that name.`,
    ...setupsOf(setup, config).map(mapWarning),
    hangWarning(setup),
    config.from && from === undefined &&
    "Starting from the shipped general model. Add --from-scratch to start from nothing.",
  ];
  return [...new Set(warnings.filter((warning) => typeof warning === "string"))];
}

/** Tries the board's food rule with an agent that cannot crash. */
function hangWarning(setup: Setup): string | undefined {
  if (setup.settings.food === "uniform") return undefined;
  const agent = onEachGrid((grid) => cycleAgent(grid, () => {}));
  const runner = new Runner(setup, agent, { stream: Stream.validation });
  let games = 0, hung = 0;
  for (let steps = 0; games < TRIAL_GAMES && steps < TRIAL_STEPS; steps += runner.game.steps) {
    if (runner.play(games++) === "hung") hung++;
  }
  if (hung === 0) return undefined;
  return `The board's food rule hung ${hung} of ${games} trial games, finding no free cell for the ` +
    "food, and no agent wins such a game. Add --set food=uniform to learn without that.";
}
