import type { Action } from "../engine/direction.ts";

/** One game so far. */
export interface GameHistory {
  /** The game's own seed. */
  readonly seed: number;
  /** As on the board, with no mirror. */
  readonly actions: readonly Action[];
}

/** The games in progress, as what it takes to play them again. It survives JSON. */
export interface EnvironmentHistory {
  /** Of the games to come. */
  readonly seed: number;
  readonly gamesStarted: number;
  readonly games: readonly GameHistory[];
}
