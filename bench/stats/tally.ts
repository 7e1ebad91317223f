import { OUTCOMES } from "../../engine/outcome.ts";
import { type KeptGame, worstOf } from "../kept_games.ts";
import { FINGERPRINTED_GAMES, type SeatNotes } from "../run/seat.ts";
import type { Batch } from "../run/sheet.ts";
import { ExactSum, Moments } from "./moments.ts";

const WON = OUTCOMES.indexOf("won");

/** What is remembered of one agent's games in one arena. Its size does not grow with them. */
export interface Tally {
  games: number;
  steps: number;
  /** The games that ended in each of `OUTCOMES`. */
  readonly outcomes: number[];
  /** The games that ended at each length. */
  readonly lengths: number[];
  readonly stepsToWin: Moments;
  readonly usToWin: ExactSum;
  readonly fingerprints: Set<number>;
  readonly samples: KeptGame[];
  worst: KeptGame[];
  /** Time spent playing, over all workers. */
  seconds: number;
}

/** How two agents differed on the same seeds: the first's figure less the second's. */
export interface PairTally {
  readonly seats: readonly [number, number];
  readonly wins: Moments;
  readonly length: Moments;
  /** Over the games that both won. */
  readonly stepsToWin: Moments;
}

export function newTally(longest: number): Tally {
  return {
    ...{ games: 0, steps: 0, seconds: 0 },
    outcomes: OUTCOMES.map(() => 0),
    lengths: Array.from({ length: longest + 1 }, () => 0),
    stepsToWin: new Moments(),
    usToWin: new ExactSum(),
    fingerprints: new Set(),
    samples: [],
    worst: [],
  };
}

export function newPairTally(one: number, other: number): PairTally {
  const [wins, length, stepsToWin] = [new Moments(), new Moments(), new Moments()];
  return { seats: [one, other], wins, length, stepsToWin };
}

/** Counts the games of the agent in `seat`. */
export function addRows(tally: Tally, { first, count, sheet }: Batch, seat: number): void {
  const { outcomes, lengths } = tally;
  const firstRow = seat * count;
  let steps = 0;
  for (let row = firstRow; row < firstRow + count; row++) {
    const outcome = sheet.outcome[row];
    outcomes[outcome]++;
    lengths[sheet.length[row]]++;
    steps += sheet.steps[row];
    if (outcome !== WON) continue;
    tally.stepsToWin.add(sheet.steps[row]);
    tally.usToWin.add(sheet.durationUs[row]);
  }
  tally.games += count;
  tally.steps += steps;
  const fingerprinted = Math.min(count, FINGERPRINTED_GAMES - first);
  for (let done = 0; done < fingerprinted; done++) {
    tally.fingerprints.add(sheet.fingerprint[firstRow + done]);
  }
}

/** Adds the kept games and the time of a batch, or of another shard. */
export function addNotes(tally: Tally, notes: SeatNotes, keepWorst: number): void {
  tally.seconds += notes.seconds;
  tally.samples.push(...notes.samples);
  tally.samples.sort((one, other) => one.game - other.game);
  if (notes.worst.length > 0) tally.worst = worstOf([...tally.worst, ...notes.worst], keepWorst);
}

export function addPairedRows(pair: PairTally, { count, sheet }: Batch): void {
  const { outcome, length, steps } = sheet;
  for (let done = 0; done < count; done++) {
    const one = pair.seats[0] * count + done;
    const other = pair.seats[1] * count + done;
    const oneWon = outcome[one] === WON;
    const otherWon = outcome[other] === WON;
    pair.wins.add(Number(oneWon) - Number(otherWon));
    pair.length.add(length[one] - length[other]);
    if (oneWon && otherWon) pair.stepsToWin.add(steps[one] - steps[other]);
  }
}

/** Adds the games of another shard. */
export function mergeTally(tally: Tally, other: Tally, keepWorst: number): void {
  tally.games += other.games;
  tally.steps += other.steps;
  other.outcomes.forEach((games, outcome) => tally.outcomes[outcome] += games);
  other.lengths.forEach((games, length) => tally.lengths[length] += games);
  tally.stepsToWin.merge(other.stepsToWin);
  tally.usToWin.merge(other.usToWin);
  for (const fingerprint of other.fingerprints) tally.fingerprints.add(fingerprint);
  addNotes(tally, other, keepWorst);
}

export function mergePairTally(pair: PairTally, other: PairTally): void {
  pair.wins.merge(other.wins);
  pair.length.merge(other.length);
  pair.stepsToWin.merge(other.stepsToWin);
}
