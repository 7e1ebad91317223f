import { WorkerPool } from "../support/worker_pool.ts";
import type { OptimiserState } from "./adam.ts";
import type { Losses, TimeSplit } from "./learner.ts";
import type { Plan } from "./plan.ts";
import type { ShardState } from "./shard.ts";
import { addUp, type Tally } from "./tally.ts";
import { teamSpace } from "./team.ts";
import type { FromShard, Services } from "./worker.ts";

/** A run's workers, as the main thread sees them: one learner, whatever their number. */
export class Crew implements Disposable {
  /** More workers than shards would have nothing to do. */
  readonly size: number;
  readonly #plan: Plan;
  readonly #pool: WorkerPool<Services>;

  constructor(plan: Plan, workers: number) {
    this.size = Math.min(workers, plan.hyper.shards);
    this.#plan = plan;
    this.#pool = new WorkerPool(new URL("worker.ts", import.meta.url), this.size);
  }

  async start(optimiser: OptimiserState, saved: readonly ShardState[]): Promise<void> {
    const space = teamSpace(this.size, this.#plan.hyper.shards, optimiser.weights.length);
    const ranks = Array.from({ length: this.size }, (_, rank) => rank);
    await Promise.all(
      ranks.map((rank) => this.#pool.ask("join", this.#plan, space, rank, optimiser, saved)),
    );
  }

  async iterate(progress: number): Promise<Losses & Tally> {
    return addUp(inOrder(await this.#pool.askAll("iterate", progress)));
  }

  async validate(weights: Float32Array, first: number, count: number): Promise<Tally> {
    return addUp(inOrder(await this.#pool.askAll("validate", weights, first, count)));
  }

  optimiser(): Promise<OptimiserState> {
    return this.#pool.ask("optimiser");
  }

  async shards(): Promise<ShardState[]> {
    return inOrder(await this.#pool.askAll("save"));
  }

  /** Seconds of each kind of work and live tensors, summed over the workers. */
  async vitals(): Promise<TimeSplit & { tensors: number }> {
    return addUp(await this.#pool.askAll("vitals"));
  }

  [Symbol.dispose](): void {
    this.#pool[Symbol.dispose]();
  }
}

function inOrder<T>(answers: FromShard<T>[][]): T[] {
  return answers.flat().sort((a, b) => a.shard - b.shard).map((answer) => answer.value);
}
