import assert from "node:assert/strict";
import * as fc from "fast-check";
import { chiSquareTail } from "../../bench/food/chi_square.ts";
import {
  differenceEstimate,
  interquartileMean,
  meanEstimate,
  pairedShareEstimate,
  spreadOf,
  studentT,
  wilson,
} from "../../bench/stats/estimates.ts";
import { ExactSum, Moments } from "../../bench/stats/moments.ts";
import { Random } from "../../engine/random.ts";

function assertNear(actual, expected, within) {
  const [ours, theirs] = [[actual].flat(), [expected].flat()];
  assert.ok(theirs.every((value, at) => Math.abs(ours[at] - value) <= within), `${actual}`);
}

function momentsOf(values) {
  const moments = new Moments();
  for (const value of values) moments.add(value);
  return moments;
}

Deno.test("each end of Wilson's interval is 1.96 standard errors from the share that was seen", () => {
  for (const [wins, games] of [[81, 263], [1, 29], [999, 1000]]) {
    const scores = wilson(wins, games).map((p) => (wins / games - p) / Math.sqrt(p - p * p));
    assertNear(scores.map((score) => score * Math.sqrt(games)), [1.959964, -1.959964], 1e-6);
  }
  assert.equal(wilson(0, 20)[0], 0);
  assert.equal(wilson(20, 20)[1], 1);
});

Deno.test("Student's t leaves 2.5% in the tail of its density", () => {
  for (const freedom of [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 30, 1000]) {
    // With t = sqrt(freedom) tan(angle), the density is in proportion to cos(angle)^(freedom - 1).
    const area = (upTo) =>
      Array.from({ length: 4000 }, (_, slice) => Math.cos((slice + 0.5) / 4000 * upTo))
        .reduce((sum, cosine) => sum + upTo * cosine ** (freedom - 1), 0);
    const share = area(Math.atan(studentT(freedom) / Math.sqrt(freedom))) / area(Math.PI / 2);
    assertNear(share, 0.95, 0.00005);
  }
});

Deno.test("a mean has Student's interval, and one value has none", () => {
  assertNear(meanEstimate(momentsOf([1, 2, 6])).interval, [-3.5724, 9.5724], 0.001);
  assert.deepEqual(meanEstimate(momentsOf([5])), { mean: 5, interval: null });
  assert.equal(meanEstimate(momentsOf([])), null);
});

Deno.test("Welch's interval adds the two variances", () => {
  // Each mean has a variance of 1/3, which gives 4 degrees of freedom.
  const { interval } = differenceEstimate(spreadOf([11, 12, 13]), spreadOf([1, 2, 3]));
  assertNear(interval, [10 - 2.267, 10 + 2.267], 0.001);
});

Deno.test("the interval for paired win rates holds the truth about 95 times in 100", () => {
  const random = new Random(1);
  let held = 0;
  for (let run = 0; run < 2000; run++) {
    const draws = Array.from({ length: 40 }, () => random.fraction());
    const differences = draws.map((draw) => draw < 0.15 ? 1 : draw < 0.2 ? -1 : 0);
    const [low, high] = pairedShareEstimate(momentsOf(differences)).interval;
    held += Number(low <= 0.1 && 0.1 <= high);
  }
  assertNear(held / 2000, 0.96, 0.02);
  assert.ok(pairedShareEstimate(momentsOf([0, 0, 0])).interval[1] > 0.3);
});

Deno.test("the interquartile mean is the mean of the sorted middle half", () => {
  const check = fc.property(fc.array(fc.nat(20), { minLength: 1 }), (values) => {
    const histogram = Array.from({ length: 21 }, (_, at) => values.filter((v) => v === at).length);
    const fourfold = [values, values, values, values].flat().sort((one, other) => one - other);
    const middle = fourfold.slice(values.length, 3 * values.length);
    assertNear(interquartileMean(histogram), middle.reduce((a, b) => a + b) / middle.length, 1e-9);
  });
  fc.assert(check, { seed: 1 });
});

Deno.test("a sum stays exact beyond the 53 bits of a double", () => {
  const sum = new ExactSum();
  for (let times = 0; times < 100_000; times++) sum.add(999_999_999_999);
  assert.equal(sum.total, 99_999_999_999_900_000n);
});

Deno.test("chi-square's tail agrees with its tables", () => {
  const table = [[10.828, 1, 0.001], [5.991, 2, 0.05], [11.345, 3, 0.01], [124.342, 100, 0.05]];
  for (const [statistic, freedom, p] of table) {
    assertNear(chiSquareTail(statistic, freedom), p, p / 1000);
  }
  assert.deepEqual([chiSquareTail(0, 5), chiSquareTail(1e6, 344)], [1, 0]);
});
