import type { Cell } from "../../../engine/grid.ts";
import type { View } from "../../../engine/view.ts";
import { Cover } from "../cycles/cover.ts";
import type { Track } from "../cycles/track.ts";
import { Packer } from "./packer.ts";
import { Sampler } from "./sampler.ts";
import { Survey } from "./survey.ts";

/** A game counts as roomy if the winning snake covers no more than this share of the grid. */
const ROOMY_SHARE = 0.4;
/** With no safe cycle to fall back on: how much longer than the shortest a route may be. */
const PATIENCE = 24;
/** The effort spent on a cycle for a snake that someone else has moved. */
const SHAKES = 30;

/** Plans one food at a time, and keeps a cycle that is safe to follow once that food is eaten. */
export class Planner {
  readonly track: Track;
  readonly #cycle: Cover;
  readonly #survey: Survey;
  readonly #packer: Packer;
  readonly #sampler: Sampler;

  constructor(track: Track) {
    this.track = track;
    this.#cycle = new Cover(track);
    this.#survey = new Survey(track);
    this.#packer = new Packer(this.#survey);
    this.#sampler = new Sampler(this.#survey);
  }

  /** Forgets the last game. */
  start(cycle: Cover): void {
    this.#cycle.copy(cycle);
  }

  /** The cells from the head to the food. Null only for a snake that was not safe to begin with. */
  plan({ snake, food, winLength }: View): Cell[] | null {
    const { track } = this, { trail, timetable } = this.#survey, cycle = this.#cycle;
    const body = track.bodyOf(snake);
    if (body === null) return null;
    const goal = track.placeOf(food);
    trail.lay(body);
    const isSafe = trail.winsOn(cycle, winLength) || this.#survey.refit(cycle, 0, SHAKES);
    const lap = isSafe ? this.#alongCycle(body, goal) : null;

    const soonest = timetable.soonest(goal);
    const latest = lap?.length ?? Math.min(soonest + PATIENCE, track.cells.length);
    const errand = { goal, soonest, latest, winLength };
    const isRoomy = winLength <= ROOMY_SHARE * track.cells.length || body.length + 1 === winLength;
    const route = (isRoomy ? this.#sampler.plan(errand, cycle) : null) ??
      this.#packer.plan(errand, cycle) ?? lap;
    return route && route.map((place) => track.cellFor(place, food));
  }

  #alongCycle([head, neck]: Cell[], goal: Cell): Cell[] {
    const cells = [head, this.#cycle.after(neck, head)];
    for (let last = 1; cells[last] !== goal; last++) {
      cells.push(this.#cycle.after(cells[last - 1], cells[last]));
    }
    return cells.slice(1);
  }
}
