import type { Action } from "../../engine/direction.ts";
import type { Grid } from "../../engine/grid.ts";
import type { Position } from "./position.ts";

/** Turns what an agent sees into a network's inputs. It must be a pure function of the position. */
export interface Encoder {
  readonly name: string;
  /** Rises whenever the same position would give other numbers. */
  readonly version: number;
  /** How many numbers it writes. */
  readonly size: number;
  /** What its numbers are multiplied by. Built-in encoders write small integers. Default 1. */
  readonly scale?: number;
  /** Writes `size` numbers into `out`, which starts as zeros. `food` is -1 after a win. */
  encode(position: Position, out: Float32Array): void;
  /** Whether it shows this position in a mirror, so that left and right are swapped. */
  mirrors?(position: Position): boolean;
  /** The grid as its positions show it, and so as rewards see it. Default: the real one. */
  sees?(grid: Grid): Grid;
  /** Why it cannot describe a grid, if it cannot. */
  refuses?(grid: Grid): string | undefined;
}

/** Writes a position's scaled inputs into `out`. Returns whether they are mirrored. */
export function observe(encoder: Encoder, position: Position, out: Float32Array): boolean {
  encoder.encode(position, out.fill(0));
  const { scale = 1 } = encoder;
  for (let input = 0; input < out.length; input++) out[input] *= scale;
  return encoder.mirrors?.(position) ?? false;
}

const IN_THE_MIRROR: readonly Action[] = [0, 2, 1];

/** An action as it is on the other side of the mirror, if there is one. */
export function throughMirror(action: Action, mirrored: boolean): Action {
  return mirrored ? IN_THE_MIRROR[action] : action;
}
