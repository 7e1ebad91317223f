import type { Outcome } from "../engine/outcome.ts";
import type { Replay } from "../replays/replay.ts";

/** A game that has just ended. */
export interface Episode {
  /** Its place in the batch. */
  readonly slot: number;
  readonly outcome: Outcome;
  readonly steps: number;
  readonly length: number;
  readonly score: number;
  readonly replay?: Replay;
}

/** The result of one step of every game. */
export interface Batch {
  /** A row for each game. With `same-step`, a game that ended shows the start of the next one. */
  readonly observations: Float32Array;
  readonly rewards: Float32Array;
  /** 1 where the board ended the game. */
  readonly terminated: Uint8Array;
  /** 1 where `stall` or `maxSteps` cut the game off, though it could have gone on. */
  readonly truncated: Uint8Array;
  /** In the row of a game that ended, its last observation. Other rows mean nothing. */
  readonly finalObservations: Float32Array;
  /** The games that this step ended, in the order of their slots. */
  readonly episodes: Episode[];
}

/** A batch of zeros. */
export function emptyBatch(games: number, observationSize: number): Batch {
  return {
    observations: new Float32Array(games * observationSize),
    rewards: new Float32Array(games),
    terminated: new Uint8Array(games),
    truncated: new Uint8Array(games),
    finalObservations: new Float32Array(games * observationSize),
    episodes: [],
  };
}

/** Whether a batch is of this many games, with observations of this size. */
export function hasShape(batch: Batch, games: number, observationSize: number): boolean {
  return batch.rewards.length === games && batch.observations.length === games * observationSize;
}
