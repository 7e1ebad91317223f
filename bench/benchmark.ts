import { type Job, planOf, type PlanOptions } from "./plan.ts";
import { type PlayOptions, playPlan } from "./run/play_plan.ts";
import { type Benchmark, summarise } from "./stats/summary.ts";

export type { Job } from "./plan.ts";
export type { BenchmarkResult } from "./stats/results.ts";
export type { Benchmark } from "./stats/summary.ts";

/** Which games a benchmark plays, on how many threads, and who hears of its progress. */
export type BenchmarkOptions =
  & Omit<PlanOptions, "keepWorst">
  & Omit<PlayOptions, "shard" | "onBatch">;

/**
 * Plays the same seeds for every job on worker threads, as `bench` does. The results are the same
 * for any number of workers. Jobs that follow one another with equal setups are compared.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { parseAgentSpec } from "../agents/spec.ts";
 * import { setUp } from "../boards/setup.ts";
 * const job = { setup: setUp("hi3861"), spec: parseAgentSpec("cycle") };
 * const { results } = await runBenchmark([job], { games: 10, workers: 1 });
 * assert.equal(results[0].winRate, 1);
 * ```
 */
export async function runBenchmark(
  jobs: readonly Job[],
  options: BenchmarkOptions = {},
): Promise<Benchmark> {
  return summarise(await playPlan(planOf(jobs, options), options));
}
