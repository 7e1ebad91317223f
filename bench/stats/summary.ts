import { gamesOfShard, type Plan, type Shard } from "../plan.ts";
import { type Group, type GroupComparison, groupsOf } from "./groups.ts";
import type { Ledger } from "./ledger.ts";
import { type BenchmarkResult, type Comparison, comparisonOf, resultOf } from "./results.ts";

/** A benchmark's statistics. Boards are never pooled. */
export interface Benchmark {
  /** One for each job, in their order. */
  readonly results: readonly BenchmarkResult[];
  /** Every two agents that met the same seeds. */
  readonly comparisons: readonly Comparison[];
  readonly groups: readonly Group[];
  readonly groupComparisons: readonly GroupComparison[];
  /** All that depends on the wall clock. */
  readonly timing: {
    readonly seconds: number;
    readonly stepsPerSecond: number;
    /** For each result, the mean time of a decision and the engine's step. Null without a step. */
    readonly decisionUs: readonly (number | null)[];
  };
}

/** For each arena, the places of its agents in `results`. */
export function resultPlaces(plan: Plan): number[][] {
  let next = 0;
  return plan.arenas.map(({ agents }) => agents.map(() => next++));
}

/** The statistics of a whole run, or of one shard by itself. */
export function summarise(ledger: Ledger, shard?: Shard): Benchmark {
  const { plan, arenas, seconds } = ledger;
  const places = resultPlaces(plan);
  const results = plan.arenas.flatMap(({ agents, games }, place) => {
    const firstGame = shard ? gamesOfShard(games, shard)[0] : 0;
    return agents.map((_, seat) => resultOf(ledger, place, seat, firstGame));
  });
  const grouped = places.map((inArena) => groupsOf(results, inArena));
  const tallies = arenas.flatMap((arena) => arena.tallies);
  return {
    results,
    comparisons: arenas.flatMap(({ pairs }, place) =>
      pairs.map((pair) => comparisonOf(pair, results, places[place][0]))
    ),
    groups: grouped.flatMap((arena) => arena.groups),
    groupComparisons: grouped.flatMap((arena) => arena.groupComparisons),
    timing: {
      seconds,
      stepsPerSecond: Math.round(tallies.reduce((sum, { steps }) => sum + steps, 0) / seconds),
      decisionUs: tallies.map(({ steps, seconds }) => steps > 0 ? 1e6 * seconds / steps : null),
    },
  };
}
