import type { Moments } from "./moments.ts";

/** The ends of a 95% confidence interval. */
export type Interval = [low: number, high: number];

/** A mean with its 95% interval, which is null for a single value. */
export interface Estimate {
  readonly mean: number;
  readonly interval: Interval | null;
}

/** The normal distribution's 97.5% point. */
const Z = 1.959963984540054;
/** The same point of Student's t, for 1 to 9 degrees of freedom. */
const SMALL_T = [12.7062, 4.30265, 3.18245, 2.77645, 2.57058, 2.44691, 2.36462, 2.306, 2.26216];

/** The 97.5% point of Student's t. Beyond the table, its series in 1/freedom is good to 0.0002. */
export function studentT(freedom: number): number {
  if (freedom <= SMALL_T.length) return SMALL_T[freedom - 1];
  return Z + (2.37227 + (2.8225 + 2.55585 / freedom) / freedom) / freedom;
}

/**
 * Wilson's interval for a share. Unlike the textbook one, it stays honest at 0% and 100%.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * assert.deepEqual(wilson(1000, 1000).map((end) => end.toFixed(3)), ["0.996", "1.000"]);
 * ```
 */
export function wilson(successes: number, trials: number): Interval {
  const centre = successes + Z * Z / 2;
  const reach = Z * Math.sqrt(successes * (trials - successes) / trials + Z * Z / 4);
  const [low, high] = [centre - reach, centre + reach].map((end) => end / (trials + Z * Z));
  return [successes === 0 ? 0 : low, successes === trials ? 1 : high];
}

/** Newcombe's interval for the difference of two shares, from their Wilson intervals. */
export function newcombe(one: number, other: number, trials: number): Interval {
  const [ours, theirs] = [one, other].map((share) => wilson(share * trials, trials));
  const reach = (first: number, second: number): number =>
    Math.sqrt(first * first + second * second);
  return [
    one - other - reach(one - ours[0], theirs[1] - other),
    one - other + reach(ours[1] - one, other - theirs[0]),
  ];
}

/** What an estimate needs to know of some values. */
export type Spread = Pick<Moments, "count" | "mean" | "variance">;

/** The spread of a short list. */
export function spreadOf(values: readonly number[]): Spread {
  const count = values.length;
  const mean = values.reduce((sum, value) => sum + value, 0) / count;
  const squares = values.reduce((sum, value) => sum + (value - mean) * (value - mean), 0);
  return { count, mean, variance: squares / (count - 1) };
}

/** A mean with Student's interval. Null if there are no values. */
export function meanEstimate({ count, mean, variance }: Spread): Estimate | null {
  if (count === 0) return null;
  return { mean, interval: count < 2 ? null : around(mean, variance / count, count - 1) };
}

/** The difference of two independent means, by Welch. A single value counts as exact. */
export function differenceEstimate(one: Spread, other: Spread): Estimate | null {
  if (one.count === 0 || other.count === 0) return null;
  const mean = one.mean - other.mean;
  const parts = [one, other].filter(({ count }) => count > 1)
    .map(({ count, variance }) => ({ freedom: count - 1, variance: variance / count }));
  if (parts.length === 0) return { mean, interval: null };
  const variance = parts.reduce((sum, part) => sum + part.variance, 0);
  const doubt = parts.reduce((sum, part) => sum + part.variance * part.variance / part.freedom, 0);
  const freedom = variance > 0 ? Math.floor(variance * variance / doubt + 1e-9) : 1;
  return { mean, interval: around(mean, variance, freedom) };
}

/**
 * The difference of two win rates on the same seeds, from differences of -1, 0 and 1. Bonett and
 * Price add one game won by each side alone, so that agreement in a few games proves little.
 */
export function pairedShareEstimate({ count, mean, sum, squares }: Moments): Estimate {
  const trials = count + 2;
  const centre = Number(sum.total) / trials;
  const disagreeing = (Number(squares.total) + 2) / trials;
  const reach = Z * Math.sqrt((disagreeing - centre * centre) / trials);
  return { mean, interval: [Math.max(centre - reach, -1), Math.min(centre + reach, 1)] };
}

/** A difference taken the other way round. */
export function negated({ mean, interval }: Estimate): Estimate {
  return { mean: -mean, interval: interval && [-interval[1], -interval[0]] };
}

/**
 * The mean of the middle half of some values, given how often each of 0, 1, 2... came.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * assert.equal(interquartileMean([1, 1, 1, 0, 0, 0, 0, 0, 0, 1]), 1.5); // Of 0, 1, 2 and 9.
 * ```
 */
export function interquartileMean(histogram: readonly number[]): number {
  const total = histogram.reduce((sum, times) => sum + times, 0);
  let [seen, sum] = [0, 0];
  histogram.forEach((times, value) => {
    const inMiddle = Math.min(seen + times, 0.75 * total) - Math.max(seen, 0.25 * total);
    sum += value * Math.max(inMiddle, 0);
    seen += times;
  });
  return sum / (total / 2);
}

function around(mean: number, varianceOfMean: number, freedom: number): Interval {
  const reach = studentT(freedom) * Math.sqrt(varianceOfMean);
  return [mean - reach, mean + reach];
}
