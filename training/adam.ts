import { InputError } from "../support/input_error.ts";
import type { Hyperparameters } from "./hyperparameters.ts";

const EPSILON = 1e-8;

/** All that Adam changes. It is kept in our own arrays, so that a resumed run is exact. */
export interface OptimiserState {
  readonly weights: Float32Array;
  readonly mean: Float32Array;
  readonly meanSquare: Float32Array;
  updates: number;
}

export function freshOptimiser(weights: Float32Array): OptimiserState {
  const zeros = new Float32Array(weights.length);
  return { weights, mean: zeros, meanSquare: zeros.slice(), updates: 0 };
}

/** One step of Adam, at a rate that falls in a line as `progress` goes from 0 to 1. */
export function adamStep(
  state: OptimiserState,
  gradient: Float32Array,
  hyper: Hyperparameters,
  progress: number,
): void {
  const { weights, mean, meanSquare } = state;
  const { adamBeta1: beta1, adamBeta2: beta2 } = hyper;
  let squaredNorm = 0;
  for (let i = 0; i < weights.length; i++) squaredNorm += gradient[i] * gradient[i];
  if (!Number.isFinite(squaredNorm)) {
    throw new InputError(
      "the loss turned NaN. Lower --learning-rate, or check that your rewards and observations " +
        "are finite numbers.",
    );
  }
  const shorten = Math.min(1, hyper.maxGradientNorm / Math.sqrt(squaredNorm));
  state.updates++;
  const rate = hyper.learningRate * (1 - progress * (1 - hyper.learningRateEnd)) *
    Math.sqrt(1 - Math.pow(beta2, state.updates)) / (1 - Math.pow(beta1, state.updates));
  for (let i = 0; i < weights.length; i++) {
    const slope = shorten * gradient[i];
    const first = beta1 * mean[i] + (1 - beta1) * slope;
    const second = beta2 * meanSquare[i] + (1 - beta2) * slope * slope;
    mean[i] = first;
    meanSquare[i] = second;
    weights[i] -= rate * first / (Math.sqrt(second) + EPSILON);
  }
}
