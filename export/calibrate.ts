import { setImmediate } from "node:timers/promises";
import { type Encoder, observe } from "../agents/neural/encoder.ts";
import { Inference, type Network, weightCount } from "../agents/neural/network.ts";
import { neuralAgent } from "../agents/neural/neural_agent.ts";
import { Survey } from "../agents/neural/position.ts";
import { defaultStall, hasStalled } from "../agents/stall.ts";
import type { Setup } from "../engine/board.ts";
import { mixSeed, Stream } from "../engine/seeds.ts";

/** Several whole games on any board. */
const MOST_STEPS = 60_000;
/** A large network plays fewer steps, so as to stay within a few seconds. */
const MOST_MULTIPLICATIONS = 4e9;
const STEPS_A_SAMPLE = 5;
const STEPS_BETWEEN_YIELDS = 256;

/** What one of a layer's inputs is like in play. */
export interface Signal {
  readonly mean: number;
  readonly peak: number;
}

/**
 * Watches a network play, and returns the signals that enter each of its layers. The games are
 * always the same, and none is a benchmark's.
 */
export async function calibrate(
  setup: Setup,
  encoder: Encoder,
  network: Network,
): Promise<Signal[][]> {
  const { sizes, weights } = network;
  const steps = Math.min(MOST_STEPS, Math.ceil(MOST_MULTIPLICATIONS / weights.length));
  const share = 1 / Math.ceil(steps / STEPS_A_SAMPLE);
  const signals = sizes.slice(0, -1).map((size) =>
    Array.from({ length: size }, () => ({ mean: 0, peak: 0 }))
  );
  // The network cut off after a hidden layer gives that layer's sums.
  const stumps = sizes.slice(1, -1).map((_, depth) => {
    const kept = sizes.slice(0, depth + 2);
    return new Inference({ sizes: kept, weights: weights.subarray(0, weightCount(kept)) });
  });
  const agent = neuralAgent(encoder, network);
  const game = setup.newGame();
  const survey = new Survey(game, encoder);
  const inputs = new Float32Array(encoder.size);
  for (let step = 0; step < steps; step++) {
    if (step === 0 || game.outcome !== null || hasStalled(game, defaultStall(setup.grid))) {
      game.reset(mixSeed(Stream.validation, 0, step));
    }
    if (step % STEPS_A_SAMPLE === 0) {
      observe(encoder, survey.look(game), inputs);
      const hidden = stumps.map((stump) => stump.run(inputs).map((sum) => Math.max(sum, 0)));
      [inputs, ...hidden].forEach((values, depth) =>
        signals[depth].forEach((signal, index) => {
          signal.mean += share * values[index];
          signal.peak = Math.max(signal.peak, values[index]);
        })
      );
    }
    game.act(agent.decide(game.view));
    if (step % STEPS_BETWEEN_YIELDS === 0) await setImmediate();
  }
  return signals;
}
