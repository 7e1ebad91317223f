import type { Agent } from "../../agents/agent.ts";
import { scriptedAgent } from "../../agents/scripted/list.ts";
import { defaultStall, playToEnd } from "../../agents/stall.ts";
import type { Game, Setup } from "../../engine/board.ts";
import type { Action } from "../../engine/direction.ts";
import type { GameState } from "../../engine/game_state.ts";

/** The stronger first. Both can take a game over from anyone. */
const SOLVER_NAMES = ["champion", "survivor"] as const;
/** A rescue is followed so far, which is to the end on any but the largest grids. */
const MAX_RESCUE_STEPS = 50_000;

/** How a solver did, once it took a game over. */
export interface Rescue {
  readonly solver: string;
  /** To survive is to go 4 times the cells in steps with no crash. */
  readonly outcome: "wins" | "survives";
  /** Its moves, until it won or was stopped. */
  readonly actions: readonly Action[];
}

/** The scripted solvers, which play on from positions of one game. */
export class Solvers {
  readonly #agents: readonly Agent[];
  readonly #game: Game;
  readonly #mustEat: boolean;

  /** With `mustEat`, as for a game that stalled, circling does not count as surviving. */
  static async for(setup: Setup, mustEat: boolean): Promise<Solvers> {
    const agents = await Promise.all(SOLVER_NAMES.map((name) => scriptedAgent(name, () => {})));
    return new Solvers(agents, setup.newGame(), mustEat);
  }

  private constructor(agents: readonly Agent[], game: Game, mustEat: boolean) {
    this.#agents = agents;
    this.#game = game;
    this.#mustEat = mustEat;
  }

  /** The best that any solver does from a position, with the food that the board would have given it. */
  rescue(state: GameState): Rescue | null {
    let best: Rescue | null = null;
    for (const [place, agent] of this.#agents.entries()) {
      const rescue = this.#play(SOLVER_NAMES[place], agent, state);
      if (rescue?.outcome === "wins") return rescue;
      best ??= rescue;
    }
    return best;
  }

  #play(solver: string, agent: Agent, state: GameState): Rescue | null {
    const game = this.#game, actions: Action[] = [];
    // The steps that the player wasted are not held against the solver.
    game.restore({ ...state, stepsSinceFood: 0 });
    if (game.outcome !== null) {
      return game.outcome === "won" ? { solver, outcome: "wins", actions } : null;
    }
    const horizon = defaultStall(game.grid);
    const act = (action: Action): void => {
      actions.push(action);
      game.act(action);
    };
    agent.start?.(game.view, 0, 0);
    const outcome = playToEnd(game, agent, horizon, { act }, game.steps + MAX_RESCUE_STEPS);
    if (outcome === "won") return { solver, outcome: "wins", actions };
    const hasCrashed = (outcome === "wall" || outcome === "self") && actions.length <= horizon;
    const isStuck = this.#mustEat && game.score === state.score;
    return hasCrashed || isStuck ? null : { solver, outcome: "survives", actions };
  }
}
