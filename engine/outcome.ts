/** Every way for a game to end. The last two come from the runner, the others from the board. */
export const OUTCOMES = ["won", "wall", "self", "quit", "hung", "stalled", "fault"] as const;

/** How a game ended. */
export type Outcome = typeof OUTCOMES[number];
