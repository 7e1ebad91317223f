/** When a firmware moves, as far as its pictures have told. Times are in seconds. */
export interface Pace {
  /** When the last move was seen, or was due. */
  readonly lastMove: number;
  readonly period: number;
  /** How many moves agree on that period. */
  readonly samples: number;
  /** How late recent moves have been in all. Frames only shift it to and fro; a new pace adds up. */
  readonly drift: number;
}

const MOST_SAMPLES = 64;
const [DRIFT_KEPT, MOST_DRIFT_FRAMES] = [0.9, 1.9];
/** A longer wait is more likely a level's screen than a new pace. */
const MOST_SLOWING = 1.5;
/** Right after a food, a move that comes sooner than this is a jump and no new pace. */
const LEAST_SHARE_AFTER_FOOD = 0.6;

/** With fewer frames to a move, there is no time to wait for a picture to settle. */
const FAST_FRAMES = 7;

export function isFast({ period }: Pace, frame: number): boolean {
  return period < FAST_FRAMES * frame;
}

/** The pace after a move was seen at `time`, give or take `frame`. */
export function paceAfter(pace: Pace, time: number, frame: number, followsFood: boolean): Pace {
  const { lastMove, period } = pace, interval = time - lastMove;
  const drift = DRIFT_KEPT * pace.drift + interval - period;
  if (Math.abs(drift) <= MOST_DRIFT_FRAMES * frame) {
    const samples = Math.min(pace.samples + 1, MOST_SAMPLES);
    return { lastMove: time, period: period + (interval - period) / samples, samples, drift };
  }
  if (followsFood && interval < LEAST_SHARE_AFTER_FOOD * period) return { ...pace, lastMove: time };
  return {
    lastMove: time,
    period: Math.min(interval, MOST_SLOWING * period),
    samples: 1,
    drift: 0,
  };
}
