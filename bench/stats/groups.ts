import { differenceEstimate, type Estimate, meanEstimate, spreadOf } from "./estimates.ts";
import type { BenchmarkResult, Measures } from "./results.ts";

/**
 * Agents with one label on one board: one method, trained from several seeds. Each member counts
 * as one observation, so the intervals tell how another training run might do.
 */
export interface Group extends Measures {
  readonly board: string;
  readonly agent: string;
  /** The members' places in `results`. */
  readonly results: readonly number[];
}

/** Two labels, of which at least one is a group: the first's measures less the second's. */
export interface GroupComparison extends Measures {
  readonly board: string;
  readonly agents: readonly [string, string];
  readonly results: readonly [readonly number[], readonly number[]];
}

/** The groups among one arena's results, which are at `places`, and how they compare. */
export function groupsOf(
  results: readonly BenchmarkResult[],
  places: readonly number[],
): { groups: Group[]; groupComparisons: GroupComparison[] } {
  const { board } = results[places[0]];
  const teams = [...Map.groupBy(places, (place) => results[place].agent)]
    .map(([agent, members]) => ({ agent, members, ...spreads(members.map((at) => results[at])) }));
  const groups = teams.filter(({ members }) => members.length > 1).map((team) => ({
    ...{ board, agent: team.agent, results: team.members },
    winRate: clamped(meanEstimate(team.winRate)!, 0, 1),
    length: meanEstimate(team.length)!,
    stepsToWin: meanEstimate(team.stepsToWin),
  }));
  const groupComparisons = teams.flatMap((one, index) =>
    teams.slice(index + 1)
      .filter((other) => one.members.length > 1 || other.members.length > 1)
      .map((other): GroupComparison => ({
        ...{ board, agents: [one.agent, other.agent], results: [one.members, other.members] },
        winRate: clamped(differenceEstimate(one.winRate, other.winRate)!, -1, 1),
        length: differenceEstimate(one.length, other.length)!,
        stepsToWin: differenceEstimate(one.stepsToWin, other.stepsToWin),
      }))
  );
  return { groups, groupComparisons };
}

function spreads(members: readonly BenchmarkResult[]) {
  return {
    winRate: spreadOf(members.map((member) => member.winRate)),
    length: spreadOf(members.map((member) => member.meanLength)),
    stepsToWin: spreadOf(members.flatMap((member) => member.meanStepsToWin ?? [])),
  };
}

function clamped({ mean, interval }: Estimate, min: number, max: number): Estimate {
  return { mean, interval: interval && [Math.max(interval[0], min), Math.min(interval[1], max)] };
}
