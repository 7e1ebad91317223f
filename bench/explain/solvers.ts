import type { Agent } from "../../agents/agent.ts";
import { scriptedAgent } from "../../agents/scripted/list.ts";
import { defaultStall } from "../../agents/stall.ts";
import type { Game, Setup } from "../../engine/board.ts";
import type { Action } from "../../engine/direction.ts";
import type { GameState } from "../../engine/game_state.ts";

/** The stronger first. Both can take a game over from anyone. */
const SOLVER_NAMES = ["champion", "survivor"] as const;
/** Steps times cells. A trial is followed so far, which is to its end on up to about 800 cells. */
const MAX_TRIAL_WORK = 40_000_000;

/** How a solver did, once it took a game over. */
export interface Rescue {
  readonly solver: string;
  /** To survive is to go 4 times the cells in steps with no crash, or round a loop that has none. */
  readonly outcome: "wins" | "survives";
  readonly actions: readonly Action[];
}

/** The scripted solvers, which play on from positions of one game. */
export class Solvers {
  /** Steps times cells, over all trials: a measure of time that is the same on any machine. */
  work = 0;
  readonly #agents: readonly Agent[];
  readonly #game: Game;
  readonly #leastScore: number;

  /** A solver that never comes to `leastScore` does not count as surviving. */
  static async for(setup: Setup, leastScore: number): Promise<Solvers> {
    const agents = await Promise.all(SOLVER_NAMES.map((name) => scriptedAgent(name, () => {})));
    return new Solvers(agents, setup.newGame(), leastScore);
  }

  private constructor(agents: readonly Agent[], game: Game, leastScore: number) {
    this.#agents = agents;
    this.#game = game;
    this.#leastScore = leastScore;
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
    const { grid, view } = game, horizon = defaultStall(grid);
    const mostSteps = Math.max(horizon, MAX_TRIAL_WORK / grid.cellCount);
    const isCircling = loopDetector(game);
    agent.start?.(view, 0, 0);
    while (game.outcome === null && actions.length < mostSteps) {
      if (game.stepsSinceFood >= horizon || isCircling()) break;
      actions.push(agent.decide(view));
      game.act(actions.at(-1)!);
    }
    this.work += actions.length * grid.cellCount;

    const { outcome } = game;
    if (outcome === "won") return { solver, outcome: "wins", actions };
    const hasCrashed = (outcome === "wall" || outcome === "self") && actions.length <= horizon;
    if (hasCrashed || game.score < this.#leastScore) return null;
    return { solver, outcome: "survives", actions };
  }
}

/** Tells, when asked before each move, whether a game has stood like this since it last ate. */
function loopDetector(game: Game): () => boolean {
  const seen = new Set<string>();
  return () => {
    const { snake, stepsSinceFood } = game;
    if (stepsSinceFood === 0) seen.clear();
    const position = String.fromCharCode(snake.heading, ...snake.cells());
    return seen.size === seen.add(position).size;
  };
}
