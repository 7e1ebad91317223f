/**
 * Proximal policy optimisation, from top to bottom.
 *
 * Every worker runs this same loop on its own shards of the games. They meet only to add things
 * up: the advantages' statistics once a rollout, and the gradient once a minibatch.
 */
import { OUTPUTS, VALUE_OUTPUT } from "../agents/neural/network.ts";
import type { Hyperparameters } from "./hyperparameters.ts";
import { type Iteration, type Learner, type Losses, noLosses } from "./learner.ts";
import type { Shard } from "./shard.ts";
import { Softmax } from "./softmax.ts";

/** One shard's last `horizon` steps. Sample `step * games + slot` is one step of one game. */
export interface Rollout {
  readonly observations: Float32Array;
  readonly actions: Uint8Array;
  readonly logChances: Float32Array;
  readonly rewards: Float32Array;
  /** 1 where the next sample of that slot belongs to another game. */
  readonly ended: Uint8Array;
  /** Has one step more than the others: the value of where the games stand now. */
  readonly values: Float32Array;
  readonly advantages: Float32Array;
  readonly returns: Float32Array;
}

const softmax = new Softmax();

/** An iteration plays `horizon` steps of every game, and then learns from them. */
export function ppo(learner: Learner): Iteration {
  const { shards, network, team, task: { hyper, encoder: { size } } } = learner;
  const games = hyper.games / hyper.shards;
  const samples = games * hyper.horizon;
  const rows = hyper.minibatch / hyper.shards;
  const rollouts = shards.map(() => newRollout(samples, games, size));
  const inputs = new Float32Array(rows * size);

  return (progress) => {
    const gamma = discountAt(progress, hyper);
    const entropyBonus = hyper.entropy + progress * (hyper.finalEntropy - hyper.entropy);

    shards.forEach((shard, i) => {
      shard.environment.progress = progress;
      play(learner, shard, rollouts[i], gamma);
      estimateAdvantages(rollouts[i], games, gamma, hyper.lambda);
    });
    normaliseAdvantages(learner, rollouts);

    const losses = shards.map(noLosses);
    for (let epoch = 0; epoch < hyper.epochs; epoch++) {
      const orders = shards.map((shard) => shard.shuffled(samples));
      for (let first = 0; first < samples; first += rows) {
        learner.timed("gradients", () =>
          shards.forEach((shard, i) => {
            const picked = orders[i].subarray(first, first + rows);
            picked.forEach((sample, row) => {
              inputs.set(
                rollouts[i].observations.subarray(sample * size, (sample + 1) * size),
                row * size,
              );
            });
            network.backpropagate(
              inputs,
              (outputs, slopes) =>
                clippedLoss(rollouts[i], picked, outputs, slopes, hyper, entropyBonus, losses[i]),
              team.partOf(shard.index),
            );
          }));
        learner.descend(progress);
      }
    }
    return losses;
  };
}

/** The horizon, 1 / (1 - gamma), grows by a steady factor: eating is learned before surviving. */
function discountAt(progress: number, { gamma, finalGamma, gammaRamp }: Hyperparameters): number {
  const share = progress < gammaRamp ? progress / gammaRamp : 1;
  return 1 - (1 - gamma) * Math.pow((1 - finalGamma) / (1 - gamma), share);
}

/** Fills a rollout, drawing each action from the network's probabilities. */
function play(learner: Learner, shard: Shard, rollout: Rollout, gamma: number): void {
  const { network, task: { hyper: { horizon, valueScale }, encoder: { size } } } = learner;
  const { batch } = shard;
  const games = batch.rewards.length;
  for (let step = 0;; step++) {
    const first = step * games;
    const outputs = learner.timed("inference", () => network.predict(batch.observations));
    for (let slot = 0; slot < games; slot++) {
      rollout.values[first + slot] = valueScale * outputs[slot * OUTPUTS + VALUE_OUTPUT];
    }
    if (step === horizon) return;

    rollout.observations.set(batch.observations, first * size);
    for (let slot = 0; slot < games; slot++) {
      const action = softmax.read(outputs, slot * OUTPUTS).pick(shard.random.fraction());
      rollout.actions[first + slot] = action;
      rollout.logChances[first + slot] = softmax.logChances[action];
    }
    learner.timed("games", () => shard.step(rollout.actions.subarray(first, first + games)));

    rollout.rewards.set(batch.rewards, first);
    rollout.ended.fill(0, first, first + games);
    for (const { slot } of batch.episodes) {
      rollout.ended[first + slot] = 1;
      if (!batch.truncated[slot]) continue;
      // A game that was only cut off had a future, so it is paid what that seems to be worth.
      const last = network.predict(batch.finalObservations.slice(slot * size, (slot + 1) * size));
      rollout.rewards[first + slot] += gamma * valueScale * last[VALUE_OUTPUT];
    }
  }
}

/** Generalised advantage estimation, backwards in time. Nothing crosses the end of a game. */
export function estimateAdvantages(
  rollout: Rollout,
  games: number,
  gamma: number,
  lambda: number,
): void {
  const { rewards, ended, values, advantages, returns } = rollout;
  for (let sample = rewards.length - 1; sample >= 0; sample--) {
    const next = sample + games;
    const nextAdvantage = next < rewards.length ? advantages[next] : 0;
    const future = ended[sample] ? 0 : gamma * (values[next] + lambda * nextAdvantage);
    returns[sample] = rewards[sample] + future;
    advantages[sample] = returns[sample] - values[sample];
  }
}

/** Gives the advantages of all shards together a mean of 0 and a deviation of 1. */
function normaliseAdvantages(learner: Learner, rollouts: readonly Rollout[]): void {
  const { shards, team, task: { hyper } } = learner;
  shards.forEach((shard, i) => {
    let [sum, sumOfSquares] = [0, 0];
    for (const advantage of rollouts[i].advantages) {
      sum += advantage;
      sumOfSquares += advantage * advantage;
    }
    team.partOf(shard.index).set([sum, sumOfSquares]);
  });
  const [mean, meanSquare] = learner.timed("sharing", () => team.sum(new Float32Array(2)))
    .map((total) => total / (hyper.games * hyper.horizon));
  const deviation = Math.sqrt(Math.max(meanSquare - mean * mean, 0)) + 1e-8;
  for (const { advantages } of rollouts) {
    for (let i = 0; i < advantages.length; i++) advantages[i] = (advantages[i] - mean) / deviation;
  }
}

/**
 * Writes the slopes of PPO's loss, which for one sample is
 *
 *     - min(ratio * advantage, clipped ratio * advantage)
 *     - entropyBonus * entropy
 *     + valueWeight * (value output - return / valueScale)²
 */
export function clippedLoss(
  rollout: Rollout,
  picked: Int32Array,
  outputs: Float32Array,
  slopes: Float32Array,
  { clip, maxRatio, valueWeight, valueScale, minibatch }: Hyperparameters,
  entropyBonus: number,
  losses: Losses,
): void {
  for (let row = 0; row < picked.length; row++) {
    const sample = picked[row];
    const offset = row * OUTPUTS;
    const { chances, logChances, entropy } = softmax.read(outputs, offset);
    const taken = rollout.actions[sample];
    const advantage = rollout.advantages[sample];
    const ratio = Math.exp(logChances[taken] - rollout.logChances[sample]);
    // Once a probability has moved far enough the right way, the sample stops pushing it.
    const kept = advantage > 0
      ? Math.min(ratio, 1 + clip, maxRatio)
      : Math.min(Math.max(ratio, 1 - clip), maxRatio);
    const push = kept === ratio ? ratio * advantage : 0;
    for (let action = 0; action < 3; action++) {
      const policySlope = push * (chances[action] - Number(action === taken));
      const entropySlope = entropyBonus * chances[action] * (logChances[action] + entropy);
      slopes[offset + action] = (policySlope + entropySlope) / minibatch;
    }
    const valueError = outputs[offset + VALUE_OUTPUT] - rollout.returns[sample] / valueScale;
    slopes[offset + VALUE_OUTPUT] = 2 * valueWeight * valueError / minibatch;

    losses.samples++;
    losses.policyLoss -= kept * advantage;
    losses.valueLoss += valueError * valueError;
    losses.entropy += entropy;
  }
}

function newRollout(samples: number, games: number, observationSize: number): Rollout {
  return {
    observations: new Float32Array(samples * observationSize),
    actions: new Uint8Array(samples),
    logChances: new Float32Array(samples),
    rewards: new Float32Array(samples),
    ended: new Uint8Array(samples),
    values: new Float32Array(samples + games),
    advantages: new Float32Array(samples),
    returns: new Float32Array(samples),
  };
}
