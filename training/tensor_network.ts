import "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import { layersOf, type Network, OUTPUTS } from "../agents/neural/network.ts";

/** Fills `slopes` with the loss's derivative by each of `outputs`. */
export type LossSlopes = (outputs: Float32Array, slopes: Float32Array) => void;

/** Starts the WebAssembly backend on this thread. */
export async function startTensorFlow(): Promise<void> {
  tf.enableProdMode();
  // Our own workers already use every core, and in a fixed order.
  tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
  await tf.setBackend("wasm");
}

/** How many tensors are alive on this thread. */
export function liveTensors(): number {
  return tf.memory().numTensors;
}

/**
 * A network on TensorFlow.js, for whole batches.
 *
 * The backward pass is written out. The stock gradients call `matMul` with transpose flags, which
 * the WebAssembly backend runs without SIMD.
 */
export class TensorNetwork {
  readonly #network: Network;
  #kernels: tf.Tensor2D[] = [];
  #biases: tf.Tensor1D[] = [];

  constructor(network: Network) {
    this.#network = network;
    this.reload();
  }

  /** Takes up the network's weights after they have changed. */
  reload(): void {
    this.dispose();
    const layers = layersOf(this.#network);
    this.#kernels = layers.map((layer) => tf.tensor2d(layer.kernel, [layer.inputs, layer.outputs]));
    this.#biases = layers.map((layer) => tf.tensor1d(layer.bias));
  }

  dispose(): void {
    tf.dispose([this.#kernels, this.#biases]);
  }

  /** A row of outputs for each row of inputs. */
  predict(inputs: Float32Array): Float32Array {
    // Returning the numbers from `tidy` would make it search them, one by one, for tensors.
    const outputs = tf.tidy(() => this.#forward(inputs).at(-1)!);
    const numbers = outputs.dataSync<"float32">();
    outputs.dispose();
    return numbers;
  }

  /** Writes the loss's gradient into `gradient`, which is laid out like the weights. */
  backpropagate(inputs: Float32Array, lossSlopes: LossSlopes, gradient: Float32Array): void {
    const gradients = layersOf({ sizes: this.#network.sizes, weights: gradient });
    tf.tidy(() => {
      const activations = this.#forward(inputs);
      const outputs = activations.pop()!.dataSync<"float32">();
      const outputSlopes = new Float32Array(outputs.length);
      lossSlopes(outputs, outputSlopes);

      const rows = outputs.length / OUTPUTS;
      const ones = tf.ones([1, rows]); // A product with this is a far quicker `sum`.
      let slopes: tf.Tensor = tf.tensor2d(outputSlopes, [rows, OUTPUTS]);
      for (let depth = gradients.length - 1; depth >= 0; depth--) {
        const below = activations[depth];
        gradients[depth].kernel.set(tf.matMul(tf.transpose(below), slopes).dataSync());
        gradients[depth].bias.set(tf.matMul(ones, slopes).dataSync());
        if (depth === 0) break;
        slopes = tf.mul(tf.matMul(slopes, tf.transpose(this.#kernels[depth])), tf.step(below));
      }
    });
  }

  /** The inputs, and what each layer makes of them. */
  #forward(inputs: Float32Array): tf.Tensor[] {
    const [width] = this.#network.sizes;
    const activations: tf.Tensor[] = [tf.tensor2d(inputs, [inputs.length / width, width])];
    this.#kernels.forEach((kernel, depth) => {
      const activation = depth < this.#kernels.length - 1 ? "relu" : "linear";
      const bias = this.#biases[depth];
      activations.push(tf.fused.matMul({ a: activations[depth], b: kernel, bias, activation }));
    });
    return activations;
  }
}
