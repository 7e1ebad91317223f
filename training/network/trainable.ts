import type { AdamSettings, OptimiserState } from "./adam.ts";

/** Fills `gradients` with the loss's derivative by each of `outputs`. */
export type LossGradient = (outputs: Float32Array, gradients: Float32Array) => void;

/** How much a trainable network has to hold. */
export interface Capacity {
  /** The rows of `observations`. */
  readonly storedRows: number;
  /** The most rows in one pass. */
  readonly batchRows: number;
}

/** A network with its optimiser, on one backend. It owns the observations, which passes name by row. */
export interface TrainableNetwork {
  /** A row of inputs for each stored observation. */
  readonly observations: Float32Array;
  /** A row of outputs for each of `count` rows from `first` on, until the next pass. */
  predict(first: number, count: number): Float32Array;
  /** Writes the gradient of a loss on some rows into `gradient`, which is laid out like the weights. */
  backpropagate(rows: Int32Array, lossGradient: LossGradient, gradient: Float32Array): void;
  /** Adds up the parts of a gradient in their order, and takes one step of Adam. */
  applyGradients(parts: readonly Float32Array[], adam: AdamSettings): void;
  /** Replaces the weights, and leaves Adam's moments alone. */
  setWeights(weights: Float32Array): void;
  /** The weights and moments as they are now. */
  optimiserState(): OptimiserState;
  /** How many TensorFlow.js tensors are alive on this thread. */
  liveTensors(): number;
}
