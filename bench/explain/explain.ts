import { ACTION_NAMES, type ActionName, ACTIONS } from "../../engine/direction.ts";
import type { Outcome } from "../../engine/outcome.ts";
import type { Replay } from "../../replays/replay.ts";
import { InputError } from "../../support/input_error.ts";
import { actionsOf, gameAfter, type Loop, loopIn, statesBackwards } from "./moments.ts";
import { type Rescue, Solvers } from "./solvers.ts";

/** What comes of an action, if the best solver plays on after it. */
export type Prospect = Rescue["outcome"] | "loses" | "crashes";

/** Where a game was lost. It is all null where no solver could have saved even its start. */
export interface Explanation {
  /** The last step after which a solver that takes over still wins or survives. */
  readonly lastSafeStep: number | null;
  readonly solver: string | null;
  readonly solverOutcome: Rescue["outcome"] | null;
  /** The step after it, which gave the game away. */
  readonly move: { step: number; played: ActionName; solver: ActionName } | null;
  /** For straight, left and right at that move. */
  readonly prospects: readonly Prospect[] | null;
  /** For a game that stalled. Only its first lap is searched, since the others are the same. */
  readonly loop: Loop | null;
}

const LOSSES: readonly Outcome[] = ["wall", "self", "stalled"];

/** Goes back from the end of a lost game, and hands each position to the solvers until one is safe. */
export async function explainLoss(replay: Replay): Promise<Explanation> {
  const { outcome, steps } = replay.result;
  const played = actionsOf(replay);
  if (!LOSSES.includes(outcome)) {
    throw new InputError(
      `this game's outcome is ${outcome}, so no move lost it. Give one that ended in a crash or ` +
        "a stall, such as bench --keep-worst keeps.",
    );
  }
  const solvers = await Solvers.for(replay.setup, outcome === "stalled");
  const loop = outcome === "stalled" ? loopIn(replay, played) : null;
  const lastStep = (loop ? loop.fromStep + loop.steps : steps) - 1;

  for (const state of statesBackwards(replay, lastStep)) {
    const rescue = solvers.rescue(state);
    if (rescue === null) continue;
    // For as long as the player made the solver's own moves, nothing was lost.
    let step = state.steps;
    while (step < steps - 1 && rescue.actions[step - state.steps] === played[step]) step++;
    const advised = rescue.actions[step - state.steps] ?? played[step];
    const prospects = ACTIONS.map((action): Prospect => {
      if (action === advised) return rescue.outcome;
      const game = gameAfter(replay, step);
      game.act(action);
      if (game.outcome === "wall" || game.outcome === "self") return "crashes";
      return solvers.rescue(game.save())?.outcome ?? "loses";
    });
    return {
      lastSafeStep: step,
      solver: rescue.solver,
      solverOutcome: rescue.outcome,
      move: { step: step + 1, played: ACTION_NAMES[played[step]], solver: ACTION_NAMES[advised] },
      prospects,
      loop,
    };
  }
  return {
    lastSafeStep: null,
    solver: null,
    solverOutcome: null,
    move: null,
    prospects: null,
    loop,
  };
}
