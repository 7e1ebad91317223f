import {
  differenceEstimate,
  type Estimate,
  type Interval,
  meanEstimate,
  newcombe,
  spreadOf,
  wilson,
} from "./estimates.ts";
import type { BenchmarkResult, Measures } from "./results.ts";

/**
 * Agents with one label on one board: one method, trained from several seeds. Each member counts
 * as one observation, so an interval is for the method's mean. One more run may well fall outside.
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

/** The groups among one matchup's results, which are at `places`, and how they compare. */
export function groupsOf(
  results: readonly BenchmarkResult[],
  places: readonly number[],
): { groups: Group[]; groupComparisons: GroupComparison[] } {
  const { board, games } = results[places[0]];
  const labels = [...Map.groupBy(places, (place) => results[place].agent)]
    .map(([agent, members]) => ({ agent, members, ...spreads(members.map((at) => results[at])) }));
  const groups = labels.filter(({ members }) => members.length > 1).map((label) => ({
    board,
    agent: label.agent,
    results: label.members,
    winRate: widened(meanEstimate(label.winRate)!, wilson(label.winRate.mean * games, games), 0),
    length: meanEstimate(label.length)!,
    stepsToWin: meanEstimate(label.stepsToWin),
  }));
  const groupComparisons = labels.flatMap((one, index) =>
    labels.slice(index + 1)
      .filter((other) => one.members.length > 1 || other.members.length > 1)
      .map((other): GroupComparison => ({
        board,
        agents: [one.agent, other.agent],
        results: [one.members, other.members],
        winRate: widened(
          differenceEstimate(one.winRate, other.winRate)!,
          newcombe(one.winRate.mean, other.winRate.mean, games),
          -1,
        ),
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

/**
 * Runs that all win every game have no spread, yet prove no more than their games do. So a win
 * rate's interval is at least the one that the games give, and stays between `min` and 1.
 */
function widened({ mean, interval }: Estimate, [low, high]: Interval, min: number): Estimate {
  const [from, to] = interval!;
  return { mean, interval: [Math.max(Math.min(from, low), min), Math.min(Math.max(to, high), 1)] };
}
