import type { Cell } from "../../../engine/grid.ts";
import { type Cover, FIRST } from "./cover.ts";
import type { Track } from "./track.ts";

const NO_LOOP = -1;

/**
 * Joins the loops of a cover. Where two loops run along opposite sides of a unit square, linking
 * the other two sides instead makes one loop of them.
 */
export class Joiner {
  readonly #neighbours: Int16Array;
  readonly #loopOf: Int16Array;
  /** For each loop, one that it has been joined to, or itself. */
  readonly #joinedTo: Int16Array;

  constructor(track: Track) {
    this.#neighbours = track.neighbours;
    this.#loopOf = new Int16Array(track.exits.length);
    this.#joinedTo = new Int16Array(track.exits.length);
  }

  /** Joins what loops it can in a full cover, and returns how many are left. */
  join(cover: Cover): number {
    let loops = this.#label(cover);
    for (let before = 0; loops > 1 && loops !== before;) {
      before = loops;
      for (const cell of cover.track.cells) {
        if (cover.loose[cell] !== 0 && this.#joinAt(cover, cell) && --loops === 1) break;
      }
    }
    return loops;
  }

  /** Whether two cells were on different loops after the last `join`. */
  areApart(one: Cell, other: Cell): boolean {
    return this.#root(one) !== this.#root(other);
  }

  #label(cover: Cover): number {
    const loopOf = this.#loopOf.fill(NO_LOOP), neighbours = this.#neighbours, { links } = cover;
    let loops = 0;
    for (const first of cover.track.cells) {
      if (loopOf[first] !== NO_LOOP) continue;
      let direction = FIRST[links[first]];
      for (let cell = first; loopOf[cell] === NO_LOOP;) {
        loopOf[cell] = loops;
        cell = neighbours[4 * cell + direction];
        direction = FIRST[links[cell] & ~(1 << (direction ^ 2))];
      }
      this.#joinedTo[loops] = loops++;
    }
    return loops;
  }

  /** Looks at the square whose top left corner is `cell`. */
  #joinAt(cover: Cover, cell: Cell): boolean {
    const { links, loose } = cover;
    const far = this.#neighbours[4 * this.#neighbours[4 * cell] + 1];
    if ((loose[cell] & 3) !== 3 || (loose[far] & 12) !== 12) return false;
    const sides = links[cell] & 3;
    if (sides === 0 || sides === 3 || links[far] >> 2 !== sides) return false;
    if (!this.areApart(cell, far)) return false;
    this.#joinedTo[this.#root(cell)] = this.#root(far);
    cover.toggle(cell, 0);
    cover.toggle(cell, 1);
    cover.toggle(far, 2);
    cover.toggle(far, 3);
    return true;
  }

  #root(cell: Cell): number {
    let loop = this.#loopOf[cell];
    while (this.#joinedTo[loop] !== loop) loop = this.#joinedTo[loop];
    return loop;
  }
}
