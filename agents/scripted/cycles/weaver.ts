import type { Cell } from "../../../engine/grid.ts";
import { Random } from "../../../engine/random.ts";
import { ALL_EDGES, Cover, FIRST } from "./cover.ts";
import { Joiner } from "./joiner.ts";
import { Mender } from "./mender.ts";
import type { Track } from "./track.ts";

/** Tries at a cover, where a chain that exists may have been missed. */
const COVER_TRIES = 8;
/** How often a shake that leaves more cells astray is kept, to get out of a dead end. */
const SETBACK_CHANCE = 0.05;

/** Makes one cycle of a cover: mends it, joins its loops, and shakes those that will not join. */
export class Weaver {
  /** The shakes that the last `weave` used. */
  shakes = 0;
  readonly #mender: Mender;
  readonly #joiner: Joiner;
  readonly #trial: Cover;
  readonly #random = new Random();

  constructor(track: Track) {
    this.#mender = new Mender(track);
    this.#joiner = new Joiner(track);
    this.#trial = new Cover(track);
  }

  /** Pins a body, and tells whether the rest of the cover could be made to close a cycle. */
  weave(cover: Cover, body: readonly Cell[], maxShakes: number): boolean {
    const head = body[0] ?? cover.track.cells[0];
    cover.pin(body);
    this.#random.seed(0);
    this.shakes = 0;
    if (!this.#fill(cover)) return false;
    let strays = this.#joiner.join(cover, head);
    for (; strays > 0 && this.shakes < maxShakes; this.shakes++) {
      this.#trial.copy(cover);
      if (!this.#shake(this.#trial)) continue;
      const left = this.#joiner.join(this.#trial, head);
      if (left > strays && this.#random.fraction() > SETBACK_CHANCE) continue;
      cover.copy(this.#trial);
      strays = left;
    }
    return strays === 0;
  }

  /**
   * Pins one more move of the head onto a cycle, and tells whether the rest could be made a cycle
   * again. If not, the cover is spoilt.
   */
  steer(cover: Cover, head: Cell, direction: number): boolean {
    const { links, loose, track } = cover;
    const edge = 1 << direction;
    const next = track.neighbours[4 * head + direction];
    const isAlsoTail = (links[head] & ~loose[head]) === 0;
    const closed = isAlsoTail ? edge : ALL_EDGES;
    if ((links[head] & edge) !== 0) {
      cover.freeze(head, closed);
      return true;
    }
    const deserted = track.neighbours[4 * head + FIRST[links[head] & loose[head]]];
    cover.cut(head, ALL_EDGES);
    if (isAlsoTail) {
      cover.cut(next, ALL_EDGES);
      cover.toggle(head, direction);
      cover.freeze(head, edge);
      if (!this.#mender.mendAll(cover)) return false;
    } else {
      // The head has one edge left to be linked by, so the chain must end with that one.
      cover.freeze(head, ALL_EDGES ^ edge);
      if (!this.#mender.mend(cover, deserted)) return false;
      cover.freeze(head, edge);
    }
    return this.#joiner.join(cover, next) === 0;
  }

  #fill(cover: Cover): boolean {
    const { cells, isChessboard } = cover.track;
    for (let tries = 1; !this.#mender.mendAll(cover); tries++) {
      if (isChessboard || tries === COVER_TRIES) return false;
      for (const cell of cells) if (this.#random.below(4) === 0) cover.cut(cell, ALL_EDGES);
    }
    return true;
  }

  /** Cuts a link at random, and mends the cover without it. */
  #shake(cover: Cover): boolean {
    const { cells } = cover.track;
    const cell = cells[this.#random.below(cells.length)];
    const direction = this.#random.below(4);
    const edge = 1 << direction;
    if ((cover.links[cell] & cover.loose[cell] & edge) === 0) return false;
    cover.toggle(cell, direction);
    // Half of the edge is enough to bar it, since a chain only ever leaves `cell` by it.
    cover.loose[cell] ^= edge;
    const isMended = this.#mender.mend(cover, cell);
    cover.loose[cell] ^= edge;
    return isMended;
  }
}
