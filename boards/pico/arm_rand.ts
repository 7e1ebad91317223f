const TABLE_SIZE = 55;

/**
 * Our model of `rand()` in Arm's C library, which Keil MDK links: a lagged Fibonacci generator.
 * It has not been checked against a Keil build.
 */
export class ArmRand {
  readonly #table = new Int32Array(TABLE_SIZE);
  #j = 0;
  #k = 0;

  srand(seed: number): void {
    for (let slot = 0; slot < TABLE_SIZE; slot++) {
      this.#table[slot] = seed + (seed >>> 16);
      seed = (Math.imul(69069, seed) + 0x66d619e1) | 0;
    }
    this.#j = 23;
    this.#k = 54;
  }

  rand(): number {
    const sum = (this.#table[this.#k] + this.#table[this.#j]) | 0;
    this.#table[this.#k] = sum;
    this.#j = (this.#j || TABLE_SIZE) - 1;
    this.#k = (this.#k || TABLE_SIZE) - 1;
    return sum & 0x7fffffff;
  }

  save(): number[] {
    return [this.#j, this.#k, ...this.#table];
  }

  restore([j, k, ...table]: readonly number[]): void {
    this.#j = j;
    this.#k = k;
    this.#table.set(table);
  }
}
