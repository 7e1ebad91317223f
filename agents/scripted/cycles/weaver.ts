import { Random } from "../../../engine/random.ts";
import { COUNT, Cover } from "./cover.ts";
import { Joiner } from "./joiner.ts";
import { Mender } from "./mender.ts";
import type { Track } from "./track.ts";

/** Tries at a cover, where a chain that exists may have been missed. */
const COVER_TRIES = 8;
/** How often a shake that adds a loop is kept, to get out of a dead end. */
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

  /** Whether the cover could be made a Hamiltonian cycle by changing its loose edges. */
  weave(cover: Cover, maxShakes: number): boolean {
    this.#random.seed(0);
    this.shakes = 0;
    if (!this.#fill(cover)) return false;
    let loops = this.#joiner.join(cover);
    for (; loops > 1 && this.shakes < maxShakes; this.shakes++) {
      this.#trial.copy(cover);
      if (!this.#shake(this.#trial)) continue;
      const left = this.#joiner.join(this.#trial);
      if (left > loops && this.#random.fraction() > SETBACK_CHANCE) continue;
      cover.copy(this.#trial);
      loops = left;
    }
    return loops === 1;
  }

  #fill(cover: Cover): boolean {
    const { cells, grid } = cover.track;
    if (cells.some((cell) => COUNT[cover.links[cell] | cover.loose[cell]] < 2)) return false;
    const isChessboard = !grid.wraps || (grid.width % 2 === 0 && grid.height % 2 === 0);
    for (let tries = 1; !this.#mender.mendAll(cover); tries++) {
      if (isChessboard || tries === COVER_TRIES) return false;
      for (const cell of cells) if (this.#random.below(4) === 0) cover.cut(cell, 15);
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
