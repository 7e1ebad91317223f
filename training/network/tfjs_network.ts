import "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import { layersOf, OUTPUTS } from "../../agents/neural/network.ts";
import { type AdamSettings, adamStep, type OptimiserState } from "./adam.ts";
import { sumInOrder } from "./sum.ts";
import type { Capacity, LossGradient, TrainableNetwork } from "./trainable.ts";

/** A trainable network on TensorFlow.js's WebAssembly backend. */
export async function tfjsNetwork(
  sizes: readonly number[],
  optimiser: OptimiserState,
  capacity: Capacity,
): Promise<TrainableNetwork> {
  tf.enableProdMode();
  // Our own workers already use every core, and in a fixed order.
  tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
  await tf.setBackend("wasm");
  return new TfjsNetwork(sizes, optimiser, capacity);
}

/**
 * The backward pass is written out. The stock gradients call `matMul` with transpose flags, which
 * the WebAssembly backend runs without SIMD.
 */
class TfjsNetwork implements TrainableNetwork {
  readonly observations: Float32Array;
  readonly #sizes: readonly number[];
  readonly #optimiser: OptimiserState;
  readonly #minibatch: Float32Array;
  readonly #gradient: Float32Array;
  #kernels: tf.Tensor2D[] = [];
  #biases: tf.Tensor1D[] = [];

  constructor(sizes: readonly number[], optimiser: OptimiserState, capacity: Capacity) {
    this.observations = new Float32Array(capacity.storedRows * sizes[0]);
    this.#sizes = sizes;
    this.#optimiser = optimiser;
    this.#minibatch = new Float32Array(capacity.batchRows * sizes[0]);
    this.#gradient = new Float32Array(optimiser.weights.length);
    this.#loadWeights();
  }

  predict(first: number, count: number): Float32Array {
    const [width] = this.#sizes;
    const inputs = this.observations.slice(first * width, (first + count) * width);
    // Returning the numbers from `tidy` would make it search them, one by one, for tensors.
    const outputs = tf.tidy(() => this.#forward(inputs).at(-1)!);
    const numbers = outputs.dataSync<"float32">();
    outputs.dispose();
    return numbers;
  }

  backpropagate(rows: Int32Array, lossGradient: LossGradient, gradient: Float32Array): void {
    const [width] = this.#sizes;
    const inputs = this.#minibatch.subarray(0, rows.length * width);
    rows.forEach((row, place) => {
      inputs.set(this.observations.subarray(row * width, (row + 1) * width), place * width);
    });
    const layers = layersOf({ sizes: this.#sizes, weights: gradient });
    tf.tidy(() => {
      const activations = this.#forward(inputs);
      const outputs = activations.pop()!.dataSync<"float32">();
      const outputGradients = new Float32Array(outputs.length);
      lossGradient(outputs, outputGradients);

      const ones = tf.ones([1, rows.length]); // A product with this is a far quicker `sum`.
      let deltas: tf.Tensor = tf.tensor2d(outputGradients, [rows.length, OUTPUTS]);
      for (let depth = layers.length - 1; depth >= 0; depth--) {
        const below = activations[depth];
        layers[depth].kernel.set(tf.matMul(tf.transpose(below), deltas).dataSync());
        layers[depth].bias.set(tf.matMul(ones, deltas).dataSync());
        if (depth === 0) break;
        deltas = tf.mul(tf.matMul(deltas, tf.transpose(this.#kernels[depth])), tf.step(below));
      }
    });
  }

  applyGradients(parts: readonly Float32Array[], adam: AdamSettings): void {
    adamStep(this.#optimiser, sumInOrder(parts, this.#gradient), adam);
    this.#loadWeights();
  }

  setWeights(weights: Float32Array): void {
    this.#optimiser.weights.set(weights);
    this.#loadWeights();
  }

  optimiserState(): OptimiserState {
    return this.#optimiser;
  }

  liveTensors(): number {
    return tf.memory().numTensors;
  }

  #loadWeights(): void {
    tf.dispose([this.#kernels, this.#biases]);
    const layers = layersOf({ sizes: this.#sizes, weights: this.#optimiser.weights });
    this.#kernels = layers.map((layer) => tf.tensor2d(layer.kernel, [layer.inputs, layer.outputs]));
    this.#biases = layers.map((layer) => tf.tensor1d(layer.bias));
  }

  /** The inputs, and what each layer makes of them. */
  #forward(inputs: Float32Array): tf.Tensor[] {
    const [width] = this.#sizes;
    const activations: tf.Tensor[] = [tf.tensor2d(inputs, [inputs.length / width, width])];
    this.#kernels.forEach((kernel, depth) => {
      const activation = depth < this.#kernels.length - 1 ? "relu" : "linear";
      const bias = this.#biases[depth];
      activations.push(tf.fused.matMul({ a: activations[depth], b: kernel, bias, activation }));
    });
    return activations;
  }
}
