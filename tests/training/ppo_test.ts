import assert from "node:assert/strict";
import * as tf from "@tensorflow/tfjs";
import { layersOf, weightCount } from "../../agents/neural/network.ts";
import { setUp } from "../../boards/setup.ts";
import { Random } from "../../engine/random.ts";
import { keepsToLanes } from "../../env/lanes.ts";
import {
  clippedLoss,
  collectRollout,
  estimateAdvantages,
  newRollout,
} from "../../training/algorithms/ppo.ts";
import { adamStep, freshOptimiser } from "../../training/network/adam.ts";
import { tfjsNetwork } from "../../training/network/tfjs_network.ts";
import { EnvShard } from "../../training/workers/env_shard.ts";
import { Learner, noLosses } from "../../training/workers/learner.ts";
import { columnTask } from "./helpers.ts";

const random = new Random(1);
const noise = (count, size = 1) =>
  new Float32Array(count).map(() => size * (2 * random.fraction() - 1));

function assertClose(actual, expected, tolerance) {
  assert.equal(actual.length, expected.length);
  expected.forEach((value, i) =>
    assert.ok(Math.abs(actual[i] - value) < tolerance, `${i}: ${actual[i]} is not ${value}`)
  );
}

Deno.test("the written-out gradient of PPO's loss is what automatic differentiation finds", async () => {
  const [rows, sizes, entropyBonus] = [64, [7, 9, 5, 4], 0.3];
  const hyper = { clip: 0.2, maxRatio: 2, valueWeight: 0.25, valueScale: 5, minibatch: rows };
  const weights = noise(weightCount(sizes), 0.7);
  const inputs = noise(rows * sizes[0]);
  const rollout = {
    actions: new Uint8Array(rows).map(() => random.below(3)),
    logProbs: noise(rows).map((value) => value - 1.3),
    advantages: noise(rows),
    returns: noise(rows, 5),
  };
  const gradient = new Float32Array(weights.length);
  const picked = new Int32Array(rows).map((_, row) => row);
  const network = await tfjsNetwork(sizes, freshOptimiser(weights), {
    storedRows: rows,
    batchRows: rows,
  });
  network.observations.set(inputs);
  network.backpropagate(
    picked,
    (outputs, gradients) =>
      clippedLoss(rollout, picked, outputs, gradients, hyper, entropyBonus, noLosses()),
    gradient,
  );

  await tf.setBackend("cpu");
  const parameters = layersOf({ sizes, weights })
    .flatMap((
      layer,
    ) => [tf.tensor(layer.kernel, [layer.inputs, layer.outputs]), tf.tensor(layer.bias)]);
  const expected = tf.grads((w1, b1, w2, b2, w3, b3) => {
    const outputs = tf.tensor(inputs, [rows, sizes[0]])
      .matMul(w1).add(b1).relu().matMul(w2).add(b2).relu().matMul(w3).add(b3);
    const logProbs = outputs.slice([0, 0], [rows, 3]).logSoftmax();
    const taken = logProbs.mul(tf.oneHot([...rollout.actions], 3)).sum(1);
    const ratio = taken.sub(rollout.logProbs).exp().minimum(hyper.maxRatio);
    const gain = ratio.mul(rollout.advantages).minimum(
      ratio.clipByValue(0.8, 1.2).mul(rollout.advantages),
    );
    const entropy = logProbs.exp().mul(logProbs).sum(1).neg();
    const error = outputs.slice([0, 3], [rows, 1]).flatten().sub(tf.div(rollout.returns, 5));
    return error.square().mul(0.25).sub(gain).sub(entropy.mul(entropyBonus)).mean();
  })(parameters);
  assertClose(gradient, expected.flatMap((tensor) => [...tensor.dataSync()]), 1e-5);
});

Deno.test("our Adam takes the steps that TensorFlow.js's does", async () => {
  await tf.setBackend("cpu");
  const state = freshOptimiser(noise(20));
  const variable = tf.variable(tf.tensor(state.weights.slice()));
  const theirs = tf.train.adam(0.01, 0.9, 0.99, 1e-8);
  for (let step = 0; step < 10; step++) {
    const gradient = noise(20);
    adamStep(state, gradient, {
      learningRate: 0.01,
      beta1: 0.9,
      beta2: 0.99,
      maxGradientNorm: 100,
    });
    theirs.applyGradients({ [variable.name]: tf.tensor(gradient) });
  }
  assertClose(state.weights, variable.dataSync(), 1e-5);
});

Deno.test("advantages follow each game, and never cross its end", () => {
  // Two games side by side for three steps; the first ends on its second step.
  const rollout = {
    rewards: Float32Array.of(1, 0, -6, 0, 100, 1),
    ended: Uint8Array.of(0, 0, 1, 0, 0, 0),
    values: Float32Array.of(2, 0, 4, 0, 50, 0, 8, 16),
    advantages: new Float32Array(6),
    returns: new Float32Array(6),
  };
  estimateAdvantages(rollout, 2, 0.5, 0.5);
  assert.deepEqual([...rollout.advantages], [1 + 2 - 2 - 2.5, 9 / 16, -10, 9 / 4, 54, 9]);
  assert.equal(rollout.returns[2], -6);
});

Deno.test("the plan of lanes holds a Hamiltonian cycle, on odd sides too", () => {
  for (const [width, height] of [[6, 4], [7, 4], [6, 5], [7, 5]]) {
    const { grid } = setUp("pico", { width, height });
    const visited = new Set();
    const closes = (cell) => {
      if (visited.has(cell)) return cell === 0 && visited.size === grid.cellCount;
      visited.add(cell);
      const found = [0, 1, 2, 3].some((way) =>
        keepsToLanes(grid, cell, way) && closes(grid.neighbour(cell, way))
      );
      visited.delete(cell);
      return found;
    };
    assert.ok(closes(0), `${width}x${height}`);
    const ways = [0, 1, 2, 3].filter((way) => keepsToLanes(grid, grid.cell(2, 2), way));
    assert.deepEqual(ways, [0, 3], "an even row runs right and an even column up");
  }
});

Deno.test("a game that is cut off is paid the discounted value of its last position, and a crash is not", () => {
  const rewardsFrom = (x) => {
    const task = columnTask(x, 3);
    const observations = new Float32Array(5);
    // It always goes straight on, and its value is its column.
    const network = {
      observations,
      predict: (row) => Float32Array.of(99, 0, 0, observations[row]),
    };
    const learner = new Learner(task, null, [new EnvShard(0, task)], network);
    const rollout = newRollout(learner, 0);
    collectRollout(learner, learner.shards[0], rollout, 0.5);
    return [...rollout.rewards];
  };
  assert.deepEqual(rewardsFrom(4), [-1, -1, -1 + 0.5 * 10 * 7]);
  assert.deepEqual(rewardsFrom(13), [-1, -1, -1]);
});
