import type { Cell } from "../../../engine/grid.ts";
import { Cover, FIRST } from "../cycles/cover.ts";
import { RouteSearch } from "./route_search.ts";
import type { Errand, Survey } from "./survey.ts";

/** After each so many deadlines that could not be met, the stride between deadlines grows. */
const MISSES_PER_STRIDE = 16;
/** A move along the present cycle is sure to fit, and costs no work. */
const CYCLE_BONUS = 0.5;
/** Filling the outskirts keeps the free cells, and so the food to come, close together. */
const REMOTENESS_BONUS = 0.5;

/** Plans for a grid that is to be filled: the whole snake must end up on a Hamiltonian cycle. */
export class Packer {
  readonly #survey: Survey;
  readonly #search: RouteSearch;
  readonly #trial: Cover;
  /** The index that the tail will have on the deadline. */
  #lastingFrom = 0;

  constructor(survey: Survey) {
    this.#survey = survey;
    this.#search = new RouteSearch(survey, (next, _, isAlong) => this.#cost(next, isAlong));
    this.#trial = new Cover(survey.track);
  }

  /** The route for the first deadline that can be met, with `cycle` reshaped to suit it. */
  plan({ goal, soonest, latest }: Errand, cycle: Cover): Cell[] | null {
    const { track, trail, weaver } = this.#survey;
    for (let deadline = soonest, misses = 0; deadline <= latest; misses++) {
      this.#lastingFrom = deadline - 1;
      this.#search.aim(goal, deadline);
      this.#trial.copy(cycle);
      const fits = weaver.weave(this.#trial, trail.backTo(this.#lastingFrom), 0);
      if (fits && this.#search.find(this.#trial)) {
        cycle.copy(this.#trial);
        return trail.popRoute();
      }
      deadline += (track.isChessboard ? 2 : 1) + 2 * Math.floor(misses / MISSES_PER_STRIDE);
    }
    return null;
  }

  /**
   * Counts how soon the cell's neighbours will be free: 1 for each that is, and less the nearer it
   * lies to the head. Cells that are laid side by side at one time come free as one patch.
   */
  #cost(next: Cell, isAlongCycle: boolean): number {
    const { track, trail, remoteness } = this.#survey;
    let cost = -REMOTENESS_BONUS * remoteness[next] - (isAlongCycle ? CYCLE_BONUS : 0);
    for (let ways = track.exits[next]; ways !== 0; ways &= ways - 1) {
      const index = trail.indexOf[track.neighbours[4 * next + FIRST[ways]]];
      cost += index < this.#lastingFrom ? 1 : (trail.head - index) / trail.length;
    }
    return cost;
  }
}
