import type { Action } from "../engine/direction.ts";
import type { Outcome } from "../engine/outcome.ts";
import type { View } from "../engine/view.ts";

/**
 * A player. One agent plays many games, one after another, and its moves in one game must not
 * depend on the games before: that is what makes results the same for any number of workers.
 */
export interface Agent {
  /** Called before each game. An agent that needs chance draws it from `agentSeed`. */
  start?(view: View, agentSeed: number, game: number): void;
  /** Chooses the next move. Throwing ends the game as a `fault`. */
  decide(view: View): Action;
  /** Called after each game. */
  end?(view: View, outcome: Outcome): void;
  /** Called when there are no more games, to let go of whatever the agent holds. */
  close?(): void | Promise<void>;
}
