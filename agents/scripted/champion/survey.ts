import type { Cell } from "../../../engine/grid.ts";
import { Cover } from "../cycles/cover.ts";
import type { Track } from "../cycles/track.ts";
import { Weaver } from "../cycles/weaver.ts";
import { Timetable } from "./timetable.ts";
import { Trail } from "./trail.ts";

/** The food to fetch, and the range of moves within which a route to it is worth looking for. */
export interface Errand {
  readonly goal: Cell;
  readonly soonest: number;
  readonly latest: number;
  readonly winLength: number;
}

/** What all searches on one track share: the position, and the means to measure it. */
export class Survey {
  readonly track: Track;
  readonly trail: Trail;
  readonly timetable: Timetable;
  readonly weaver: Weaver;
  /** For each cell, its mean distance from the others if nothing is in the way. */
  readonly remoteness: Float64Array;
  readonly #trial: Cover;

  constructor(track: Track) {
    const { grid, cells } = track;
    this.track = track;
    this.trail = new Trail(track);
    this.timetable = new Timetable(track, this.trail);
    this.weaver = new Weaver(track);
    this.remoteness = new Float64Array(grid.cellCount);
    for (const cell of cells) {
      for (const other of cells) this.remoteness[cell] += grid.distance(cell, other);
      this.remoteness[cell] /= cells.length;
    }
    this.#trial = new Cover(track);
  }

  /** Reshapes a cycle to run along the trail from an index on, or leaves it be and says no. */
  refit(cycle: Cover, from: number, shakes: number): boolean {
    this.#trial.copy(cycle);
    const fits = this.weaver.weave(this.#trial, this.trail.backTo(from), shakes);
    if (fits) cycle.copy(this.#trial);
    return fits;
  }
}
