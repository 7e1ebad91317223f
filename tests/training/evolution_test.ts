import assert from "node:assert/strict";
import { setUp } from "../../boards/setup.ts";
import { Random } from "../../engine/random.ts";
import { breed, fitnessOf, nextRecord, select } from "../../training/algorithms/evolution.ts";
import { DEFAULT_HYPERPARAMETERS } from "../../training/config/hyperparameters.ts";
import { train } from "../../training/mod.ts";
import { EnvShard } from "../../training/workers/env_shard.ts";
import { scratch } from "../helpers.ts";

const meanOf = (values) => values.reduce((sum, value) => sum + value) / values.length;
const PARENTS = [0, 100].map((weight) => new Float32Array(20_000).fill(weight));

Deno.test("a child has half of each parent's weights, or with no crossover all of one's", () => {
  const sharesFor = (crossover) =>
    new Set(
      [1, 2, 3, 4, 5, 6, 7, 8, 9].map((seed) =>
        Math.round(meanOf(breed(PARENTS, { crossover, mutationRate: 0 }, new Random(seed))) / 10)
      ),
    );
  assert.deepEqual(sharesFor(1), new Set([0, 5, 10]));
  assert.deepEqual(sharesFor(0), new Set([0, 10]));
});

Deno.test("mutation is normal, with the rate and the deviation that were asked for", () => {
  const hyper = { crossover: 1, mutationRate: 0.75, mutation: 3 };
  const noise = breed(PARENTS.slice(0, 1), hyper, new Random(1)).filter(Boolean);
  assert.ok(Math.abs(noise.length - 15_000) < 200);
  assert.ok(Math.abs(meanOf(noise)) < 0.1);
  assert.ok(Math.abs(meanOf(noise.map((value) => value * value)) - 9) < 0.3);
  assert.ok(Math.abs(meanOf(noise.map((value) => Math.abs(value) < 3)) - 0.683) < 0.01);
});

Deno.test("the fittest are selected, and a child before a parent that it equals", () => {
  assert.deepEqual(select([5, 9, -1, 5, 2], { parents: 3 }), [1, 3, 0]);
});

Deno.test("a generation's networks play the same games, on whichever shard and in any order", () => {
  const hyper = { ...DEFAULT_HYPERPARAMETERS, games: 1, shards: 1, lateStarts: 0, fitnessGames: 3 };
  const encoder = { name: "blind", version: 1, size: 1, encode() {} };
  let playing;
  const fitness = (shard, seed, logits) => {
    playing = shard;
    const network = { observations: new Float32Array(1), predict: () => logits };
    return fitnessOf({ network, task }, shard, seed);
  };
  // It is paid the moment at which each game began, which tells the games apart.
  const reward = ({ outcome }) => outcome ? playing.environment.games[0].startUs : 0;
  const task = { setup: setUp("hi3861"), encoder, reward, hyper, seed: 1 };
  const [one, other] = [0, 1].map((index) => new EnvShard(index, task));
  const first = fitness(one, 7, [1, 0, 0]);
  assert.notEqual(fitness(one, 8, [1, 0, 0]), first);
  assert.deepEqual([fitness(one, 7, [0, 1, 0]), fitness(other, 7, [0, 0, 1])], [first, first]);
  assert.equal(other.takeStats().games, 3);
});

Deno.test("a small gain is stagnation, and a win never is", () => {
  const after = (fitness, hasWon) => [...nextRecord(Float32Array.of(-20, 4), fitness, hasWon)];
  assert.deepEqual([after(-19.5, false), after(-18, false), after(-25, true)], [
    [-20, 5],
    [-18, 0],
    [-25, 0],
  ]);
});

Deno.test("a population that gets no further starts again, but not late in the run", async () => {
  using folder = scratch();
  const reward = folder.write("flat.ts", "export default () => 0;");
  const hyperparameters = {
    method: "evolve",
    population: 4,
    fitnessGames: 1,
    patience: 2,
    stall: 8,
    validationGames: 1,
    testGames: 1,
  };
  await train(setUp("hi3861"), folder.dir, {
    steps: 1000,
    reward,
    hyperparameters,
    workers: 1,
    pictures: false,
  });
  const rows = Deno.readTextFileSync(folder.path("metrics.csv")).trim().split("\n").slice(1);
  const restarts = rows.map((row) => row.split(",").at(-1)).join("");
  assert.match(restarts, /^(001){3,}0{5,}$/);
});
