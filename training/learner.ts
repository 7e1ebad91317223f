import type { Network } from "../agents/neural/network.ts";
import { adamStep, type OptimiserState } from "./adam.ts";
import type { Shard, Task } from "./shard.ts";
import type { Team } from "./team.ts";
import { TensorNetwork } from "./tensor_network.ts";

/** Seconds spent on each kind of work. */
export type TimeSplit = Record<
  "games" | "inference" | "gradients" | "optimiser" | "sharing",
  number
>;

/** What an iteration measured on one shard, summed over `samples`. */
export interface Losses {
  samples: number;
  policyLoss: number;
  valueLoss: number;
  entropy: number;
}

export function noLosses(): Losses {
  return { samples: 0, policyLoss: 0, valueLoss: 0, entropy: 0 };
}

/** One iteration of a way to learn, at some progress from 0 to 1. Returns each shard's losses. */
export type Iteration = (progress: number) => Losses[];

/** One worker's copy of the network and its optimiser, and its shards of the games. */
export class Learner {
  readonly task: Task;
  readonly team: Team;
  readonly shards: readonly Shard[];
  readonly optimiser: OptimiserState;
  readonly network: TensorNetwork;
  readonly seconds: TimeSplit = { games: 0, inference: 0, gradients: 0, optimiser: 0, sharing: 0 };
  readonly #gradient: Float32Array;

  constructor(
    task: Task,
    team: Team,
    shards: Shard[],
    sizes: Network["sizes"],
    optimiser: OptimiserState,
  ) {
    this.task = task;
    this.team = team;
    this.shards = shards;
    this.optimiser = optimiser;
    this.network = new TensorNetwork({ sizes, weights: optimiser.weights });
    this.#gradient = new Float32Array(optimiser.weights.length);
  }

  /** Adds up the gradients that all shards have left with the team, and steps down them. */
  descend(progress: number): void {
    this.timed("sharing", () => this.team.sum(this.#gradient));
    this.timed("optimiser", () => {
      adamStep(this.optimiser, this.#gradient, this.task.hyper, progress);
      this.network.reload();
    });
  }

  timed<T>(kind: keyof TimeSplit, work: () => T): T {
    const start = performance.now();
    const result = work();
    this.seconds[kind] += (performance.now() - start) / 1000;
    return result;
  }
}
