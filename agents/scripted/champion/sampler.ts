import type { Cell } from "../../../engine/grid.ts";
import { Random } from "../../../engine/random.ts";
import { Cover } from "../cycles/cover.ts";
import { RouteSearch } from "./route_search.ts";
import type { Errand, Survey } from "./survey.ts";

/** Routes drawn for each deadline, and how many of the best may be tried for safety. */
const SAMPLES = 32;
const FINALISTS = 10;
/** How much longer than the shortest a route may be. */
const MAX_DETOUR = 12;
/** What sways a move, against a random cost from 0 to 1: the route's taste, and the outskirts. */
const MAX_LEANING = 2.5;
const OUTSKIRTS_PULL = 0.7;
/** In steps: the worth of a segment that lies one step further out and stays for one move more. */
const OUTSKIRTS_WORTH = 0.0012;
/** The segments nearest the tail are gone before they can hinder the food after next. */
const PASSING_SEGMENTS = 6;
const SHAKES = 20;

interface Sample {
  readonly route: Cell[];
  /** The moves to this food, and those expected to the next. */
  readonly moves: number;
  /** The moves, less what the route's place is worth later. Lower is better. */
  readonly score: number;
}

/**
 * Plans for a roomy grid, where nearly any route is safe and what counts is to stay out of the way.
 * Draws shortest routes at random, and takes the best after which some cycle is safe to follow.
 */
export class Sampler {
  readonly #survey: Survey;
  readonly #search: RouteSearch;
  readonly #trial: Cover;
  readonly #chosen: Cover;
  readonly #random = new Random();
  /** How much the present sample puts off moving up or down. */
  #leaning = 0;

  constructor(survey: Survey) {
    this.#survey = survey;
    this.#search = new RouteSearch(
      survey,
      (next, way) =>
        this.#random.fraction() + this.#leaning * (way & 1) -
        OUTSKIRTS_PULL * survey.remoteness[next],
    );
    this.#trial = new Cover(survey.track);
    this.#chosen = new Cover(survey.track);
  }

  /** The best safe route that was drawn, with `cycle` reshaped to suit it. */
  plan({ goal, soonest, latest, winLength }: Errand, cycle: Cover): Cell[] | null {
    const { track, remoteness } = this.#survey;
    const last = Math.min(soonest + MAX_DETOUR, latest);
    let best: Sample | undefined;
    this.#random.seed(0);
    for (let deadline = soonest; deadline <= last; deadline += track.isChessboard ? 2 : 1) {
      // A longer route pays only if the shorter leaves the body badly in the way.
      if (best && best.moves <= deadline + remoteness[goal]) break;
      const toBeat = best?.score ?? Infinity;
      best = this.#draw(goal, deadline).find(({ route, score }) =>
        score < toBeat && this.#isSafe(route, cycle, winLength)
      ) ?? best;
      if (best && this.#survey.trail.length + 1 === winLength) {
        return best.route;
      }
    }
    if (best) cycle.copy(this.#chosen);
    return best?.route ?? null;
  }

  /** The finalists for a deadline, best first. */
  #draw(goal: Cell, deadline: number): Sample[] {
    const { trail, timetable } = this.#survey;
    const byScore = new Map<number, Sample>();
    this.#search.aim(goal, deadline);
    for (let drawn = 0; drawn < SAMPLES; drawn++) {
      this.#leaning = MAX_LEANING * (2 * this.#random.fraction() - 1);
      if (!this.#search.find(null)) break;
      const moves = deadline + timetable.spread();
      const score = moves - OUTSKIRTS_WORTH * this.#lastingRemoteness();
      byScore.set(score, { route: trail.popRoute(), moves, score });
    }
    return [...byScore.values()].sort((one, other) => one.score - other.score).slice(0, FINALISTS);
  }

  #lastingRemoteness(): number {
    const { trail, remoteness } = this.#survey;
    const first = trail.tail + PASSING_SEGMENTS;
    let sum = 0;
    for (let index = first; index <= trail.head; index++) {
      sum += remoteness[trail.cells[index]] * (index - first);
    }
    return sum;
  }

  /** Looks for a cycle along ever less of the body: the rest need only be out of its way. */
  #isSafe(route: Cell[], cycle: Cover, winLength: number): boolean {
    const { trail, weaver } = this.#survey;
    let isSafe = trail.length + 1 === winLength;
    for (const cell of route) trail.push(cell);
    for (let from = trail.tail; from < trail.head && !isSafe; from++) {
      this.#trial.copy(cycle);
      isSafe = weaver.weave(this.#trial, trail.backTo(from), SHAKES) &&
        trail.winsOn(this.#trial, winLength);
    }
    trail.popRoute();
    if (isSafe) this.#chosen.copy(this.#trial);
    return isSafe;
  }
}
