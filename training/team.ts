/** About 100 µs. Most waits are shorter than it takes to put a thread to sleep and wake it. */
const SPINS = 30_000;
const ARRIVED = 0;
const ROUND = 1;
const HEADER_BYTES = 8;

/** What the workers of one run share. */
export interface TeamSpace {
  readonly workers: number;
  readonly shards: number;
  /** The longest vector that they add up. */
  readonly width: number;
  readonly memory: SharedArrayBuffer;
}

export function teamSpace(workers: number, shards: number, width: number): TeamSpace {
  return {
    workers,
    shards,
    width,
    memory: new SharedArrayBuffer(HEADER_BYTES + 8 * shards * width),
  };
}

/**
 * One worker's place among workers that all run the same loop, each on its own shards.
 *
 * Sums go shard by shard in a fixed order, whoever worked on which, so every worker gets the same
 * bits, and so does a run with any other number of workers.
 */
export class Team {
  readonly #space: TeamSpace;
  readonly #barrier: Int32Array;
  /** Two sets of rows, used in turn: a quick worker writes one while a slow one reads the other. */
  readonly #rows: Float32Array[][];
  #sums = 0;

  constructor(space: TeamSpace) {
    const { memory, shards, width } = space;
    this.#space = space;
    this.#barrier = new Int32Array(memory, 0, 2);
    this.#rows = [0, 1].map((set) =>
      Array.from(
        { length: shards },
        (_, shard) =>
          new Float32Array(memory, HEADER_BYTES + 4 * width * (set * shards + shard), width),
      )
    );
  }

  /** Where a shard writes its part of the next sum. */
  partOf(shard: number): Float32Array {
    return this.#rows[this.#sums % 2][shard];
  }

  /** Waits for every shard's part, and adds them up into `total`. */
  sum(total: Float32Array): Float32Array {
    const [first, ...others] = this.#rows[this.#sums++ % 2];
    this.#meet();
    total.set(first.subarray(0, total.length));
    for (const row of others) {
      for (let i = 0; i < total.length; i++) total[i] += row[i];
    }
    return total;
  }

  #meet(): void {
    const barrier = this.#barrier;
    const round = Atomics.load(barrier, ROUND);
    if (Atomics.add(barrier, ARRIVED, 1) === this.#space.workers - 1) {
      Atomics.store(barrier, ARRIVED, 0);
      Atomics.add(barrier, ROUND, 1);
      Atomics.notify(barrier, ROUND);
      return;
    }
    for (let spin = 0; Atomics.load(barrier, ROUND) === round; spin++) {
      if (spin > SPINS) Atomics.wait(barrier, ROUND, round);
    }
  }
}
