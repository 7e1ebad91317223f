/** Up to here, adding any game's figure to a double gives the exact sum. */
const EXACT_UP_TO = 4e15;

/** A sum of whole numbers that is never rounded, so the order of adding cannot change it. */
export class ExactSum {
  #recent = 0;
  #earlier: bigint;

  constructor(total = 0n) {
    this.#earlier = total;
  }

  get total(): bigint {
    return this.#earlier + BigInt(this.#recent);
  }

  add(value: number): void {
    this.#recent += value;
    if (Math.abs(this.#recent) < EXACT_UP_TO) return;
    this.#earlier = this.total;
    this.#recent = 0;
  }

  merge(other: ExactSum): void {
    this.#earlier += other.total;
  }

  toJSON(): string {
    return String(this.total);
  }
}

/**
 * The mean and variance of whole numbers, in constant memory.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * const moments = new Moments();
 * for (const value of [1, 2, 6]) moments.add(value);
 * assert.deepEqual([moments.mean, moments.variance], [3, 7]);
 * ```
 */
export class Moments {
  count = 0;
  sum: ExactSum = new ExactSum();
  squares: ExactSum = new ExactSum();

  get mean(): number {
    return Number(this.sum.total) / this.count;
  }

  /** The sample variance, which needs two values. */
  get variance(): number {
    const { count, sum: { total: sum }, squares: { total: squares } } = this;
    return Number(BigInt(count) * squares - sum * sum) / count / (count - 1);
  }

  add(value: number): void {
    this.count++;
    this.sum.add(value);
    this.squares.add(value * value);
  }

  merge(other: Moments): void {
    this.count += other.count;
    this.sum.merge(other.sum);
    this.squares.merge(other.squares);
  }
}
