const GOLDEN_RATIO = 0x9e3779b9 | 0;
const TWO_TO_MINUS_32 = 1 / 0x1_0000_0000;

/** Maps 32 bits to 32 bits one to one, so that each input bit sways every output bit. */
export function scramble(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return bits ^ (bits >>> 15);
}

/**
 * A seedable generator that gives the same numbers on every platform: a scrambled counter, whose
 * period is 2³² from any seed, 0 included.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * assert.equal(new Random(0).below(6), new Random(0).below(6));
 * ```
 */
export class Random {
  /** The whole state. Keep it to go on from here later. */
  state = 0;

  constructor(seed = 0) {
    this.seed(seed);
  }

  /** Starts again from a seed. */
  seed(seed: number): void {
    this.state = seed | 0;
  }

  /** A number from 0 up to, but not including, 1. */
  fraction(): number {
    return (this.#bits() >>> 0) * TWO_TO_MINUS_32;
  }

  /** A whole number from 0 to `count - 1`. */
  below(count: number): number {
    if (count > 0x8000) return Math.floor(this.fraction() * count);
    // The same product in two halves, which never leave the integer unit.
    const bits = this.#bits();
    return (Math.imul(bits >>> 16, count) + (Math.imul(bits & 0xffff, count) >> 16)) >> 16;
  }

  #bits(): number {
    return scramble(this.state = (this.state + GOLDEN_RATIO) | 0);
  }
}
