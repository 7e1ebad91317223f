import type { Hyperparameters } from "../config/hyperparameters.ts";
import type { Learner, Losses } from "../workers/learner.ts";

/** One iteration of learning, at some progress from 0 to 1 and after some steps. Returns each shard's losses. */
export type Iteration = (progress: number, steps: number) => Losses[];

/** A way to learn. Every worker runs it on its own shards of the games. */
export interface Algorithm {
  /** The observations that it keeps in the network's memory, for each shard. */
  storedRows(hyper: Hyperparameters): number;
  /** Makes its buffers. */
  start(learner: Learner): Iteration | Promise<Iteration>;
  /** Its own columns of `metrics.csv`, from the sums of a row's iterations. Null leaves a cell empty. */
  readonly columns: Readonly<Record<string, (sums: Losses) => number | null>>;
}

/** Null where nothing was counted, as in the rows of an older release. */
export function mean(sum: number, count: number | undefined): number | null {
  return count ? sum / count : null;
}
