/** A multiple of every period that the boards ask about often: 65,536 µs and 10,000 µs. */
const LAP_US = 655_360_000;

/**
 * Whole microseconds since power-on.
 *
 * They outgrow 32 bits in 72 minutes and `%` on a double is slow, so the count is kept as two
 * small integers.
 */
export class Clock {
  #laps = 0;
  #us = 0;

  get nowUs(): number {
    return this.#laps * LAP_US + this.#us;
  }

  set(nowUs: number): void {
    this.#laps = this.#us = 0;
    this.advance(nowUs);
  }

  advance(us: number): void {
    const total = this.#us + us;
    if (total < LAP_US) this.#us = total | 0;
    else this.#carry(total);
  }

  /** The time modulo a period of at most a million. */
  modulo(periodUs: number): number {
    if (this.#laps === 0) return this.#us % periodUs;
    return (this.#laps * (LAP_US % periodUs) + this.#us) % periodUs;
  }

  #carry(totalUs: number): void {
    this.#laps += Math.floor(totalUs / LAP_US) | 0;
    this.#us = totalUs % LAP_US | 0;
  }
}
