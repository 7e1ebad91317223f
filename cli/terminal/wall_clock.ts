/** Falling further behind than this means that the computer was asleep or busy. */
const MAX_LATE_US = 250_000;

/** Real time as a board's clock: microseconds from 0, at some pace. */
export class WallClock {
  #pace: number;
  #markUs = 0;
  #markMs = performance.now();

  constructor(pace = 1) {
    this.#pace = pace;
  }

  get nowUs(): number {
    return Math.round(this.#markUs + 1000 * this.#pace * (performance.now() - this.#markMs));
  }

  get pace(): number {
    return this.#pace;
  }

  set pace(pace: number) {
    this.#set(this.nowUs);
    this.#pace = pace;
  }

  /** Real milliseconds until the clock reads `us`. */
  msUntil(us: number): number {
    return (us - this.nowUs) / 1000 / this.#pace;
  }

  /** Goes back to `us` if it is long past, so that a game does not race to catch up. */
  forgive(us: number): void {
    if (this.nowUs - us > MAX_LATE_US * this.#pace) this.#set(us);
  }

  #set(us: number): void {
    [this.#markUs, this.#markMs] = [us, performance.now()];
  }
}
