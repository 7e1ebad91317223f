import type { Cell } from "../../../engine/grid.ts";
import { COUNT, type Cover, FIRST } from "./cover.ts";
import type { Track } from "./track.ts";

/**
 * Gives cells their missing links, as augmenting paths do for a matching.
 *
 * A cell that lacks a link takes one to a neighbour, which gives up another, whose far end now
 * lacks one, and so on until the chain meets a second cell in want. Where the track can be coloured
 * like a chessboard, failure proves that no cover exists.
 */
export class Mender {
  readonly #neighbours: Int16Array;
  readonly #queue: Int16Array;
  /** For a cell that the search reached: the directions of the link taken and the link given up. */
  readonly #cameBy: Uint8Array;
  readonly #seenIn: Float64Array;
  #search = 0;

  constructor(track: Track) {
    this.#neighbours = track.neighbours;
    this.#queue = new Int16Array(track.exits.length);
    this.#cameBy = new Uint8Array(track.exits.length);
    this.#seenIn = new Float64Array(track.exits.length);
  }

  /** Tries to give every cell two links, and returns at the first that cannot have them. */
  mendAll(cover: Cover): boolean {
    for (const cell of cover.track.cells) {
      while (COUNT[cover.links[cell]] < 2) if (!this.mend(cover, cell)) return false;
    }
    return true;
  }

  /** Gives `start` one more link by the shortest chain. On failure the cover stays as it was. */
  mend(cover: Cover, start: Cell): boolean {
    const { links, loose } = cover;
    const neighbours = this.#neighbours, queue = this.#queue, seenIn = this.#seenIn;
    const search = ++this.#search;
    queue[0] = start;
    seenIn[start] = search;
    for (let read = 0, written = 1; read < written; read++) {
      const cell = queue[read];
      for (let takes = loose[cell] & ~links[cell]; takes !== 0; takes &= takes - 1) {
        const taken = FIRST[takes];
        const middle = neighbours[4 * cell + taken];
        const isInWant = COUNT[links[middle]] < (middle === start ? 1 : 2);
        if (isInWant && this.#shift(cover, start, cell, taken)) return true;
        for (let gives = loose[middle] & links[middle]; gives !== 0; gives &= gives - 1) {
          const next = neighbours[4 * middle + FIRST[gives]];
          if (seenIn[next] === search) continue;
          seenIn[next] = search;
          this.#cameBy[next] = taken << 2 | FIRST[gives];
          queue[written++] = next;
        }
      }
    }
    return false;
  }

  /**
   * Toggles the chain from `cell` back to `start`, unless it uses an edge twice, as one that goes
   * round a wrapping grid with an odd side can.
   */
  #shift(cover: Cover, start: Cell, cell: Cell, taken: number): boolean {
    if ((cover.links[cell] >> taken & 1) === 1) return false;
    cover.toggle(cell, taken);
    if (cell === start) return true;
    const back = (this.#cameBy[cell] & 3) ^ 2;
    if ((cover.links[cell] >> back & 1) === 1) {
      const takenBefore = this.#cameBy[cell] >> 2;
      const middle = this.#neighbours[4 * cell + back];
      cover.toggle(cell, back);
      const before = this.#neighbours[4 * middle + (takenBefore ^ 2)];
      if (this.#shift(cover, start, before, takenBefore)) return true;
      cover.toggle(cell, back);
    }
    cover.toggle(cell, taken);
    return false;
  }
}
