/**
 * Every way for a game to end. `stalled` and `fault` come from the runner, the others from the board.
 * Only a real firmware has the last two: it `ended` the game with no collision, or its picture could
 * not be followed. Digests and shards go by the place in this list.
 */
export const OUTCOMES = [
  "won",
  "wall",
  "self",
  "quit",
  "hung",
  "stalled",
  "fault",
  "ended",
  "unreadable",
] as const;

/** How a game ended. */
export type Outcome = typeof OUTCOMES[number];
