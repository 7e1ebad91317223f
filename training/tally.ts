import type { Episode } from "./environment.ts";

/** Sums over games that have ended. Whole numbers, so the order of adding does not matter. */
export interface Tally {
  games: number;
  wins: number;
  stalls: number;
  length: number;
  stepsToWin: number;
}

export function emptyTally(): Tally {
  return { games: 0, wins: 0, stalls: 0, length: 0, stepsToWin: 0 };
}

export function tallyGame(tally: Tally, game: Pick<Episode, "outcome" | "length" | "steps">): void {
  tally.games++;
  tally.length += game.length;
  if (game.outcome === "stalled") tally.stalls++;
  if (game.outcome !== "won") return;
  tally.wins++;
  tally.stepsToWin += game.steps;
}

/** Adds up records of numbers, field by field, in order. */
export function addUp<T extends Record<keyof T, number>>([first, ...others]: readonly T[]): T {
  const total: Record<keyof T, number> = { ...first };
  for (const other of others) {
    for (const field of Object.keys(other) as (keyof T)[]) total[field] += other[field];
  }
  return total as T;
}

/** Whether `one` played at least as well as `other` in as many games: wins first, then length. */
export function isAtLeastAsGood(one: Tally, other: Tally): boolean {
  return one.wins === other.wins ? one.length >= other.length : one.wins > other.wins;
}
