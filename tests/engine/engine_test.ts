import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Clock } from "../../engine/clock.ts";
import { Grid } from "../../engine/grid.ts";
import { Random } from "../../engine/random.ts";
import { mixSeed, Stream } from "../../engine/seeds.ts";

Deno.test("the clock agrees with big integers, far past 32 bits", () => {
  const waits = fc.array(fc.oneof(fc.nat(500_000), fc.integer({ min: 0, max: 1e12 })));
  fc.assert(
    fc.property(waits, fc.integer({ min: 1, max: 1_000_000 }), (waitsUs, period) => {
      const clock = new Clock();
      let expected = 0n;
      for (const waitUs of waitsUs) {
        clock.advance(waitUs);
        expected += BigInt(waitUs);
        assert.equal(clock.nowUs, Number(expected));
        assert.equal(clock.modulo(period), Number(expected % BigInt(period)));
      }
    }),
    { seed: 1 },
  );
});

Deno.test("the generator is even, from seed 0 too", () => {
  const random = new Random(0);
  const counts = new Array(9).fill(0);
  for (let draw = 0; draw < 90_000; draw++) counts[3 * random.below(3) + random.below(3)]++;
  const chiSquared = counts.reduce((sum, count) => sum + (count - 10_000) ** 2 / 10_000, 0);
  assert.ok(chiSquared < 26.1, `${chiSquared} is past the 99.9% point for 8 degrees of freedom`);
});

Deno.test("neighbouring seeds and different streams share no games", () => {
  const seeds = Object.values(Stream).flatMap((stream) =>
    [0, 1, 2].flatMap((seed) =>
      Array.from({ length: 500 }, (_, game) => mixSeed(stream, seed, game))
    )
  );
  assert.equal(new Set(seeds).size, seeds.length);
});

Deno.test("distance goes round the edge only where the grid wraps", () => {
  for (const [wraps, distance] of [[true, 3], [false, 33]]) {
    const grid = new Grid({ width: 21, height: 15, wraps, walls: [] });
    assert.equal(grid.distance(grid.cell(0, 1), grid.cell(20, 14)), distance);
  }
});
