import type { Outcome } from "../../engine/outcome.ts";
import type { Replay } from "../../replays/replay.ts";
import { grouped, minutesAndSeconds } from "../../support/numbers.ts";
import { oneLine } from "../../support/printable.ts";

const IN_WORDS: Record<Outcome, string> = {
  won: "won",
  wall: "hit a wall",
  self: "hit itself",
  quit: "quit",
  hung: "hung the firmware, which found no cell for food,",
  stalled: "stalled",
  fault: "had a fault",
};

/** One game as `play` and `inspect` print it with `--json`. */
export function gameFields({ setup, player, result }: Replay): Record<string, unknown> {
  return { board: setup.board.name, player, ...result };
}

/** One game in two lines. */
export function gameInWords({ setup, player, result }: Replay): string {
  const { outcome, steps, length, score, durationUs, digest } = result;
  return `${oneLine(player)} ${IN_WORDS[outcome]} on ${setup.board.name} after ${
    grouped(steps)
  } steps.\n` +
    `Length ${length} of ${setup.winLength}, score ${score}, ` +
    `${minutesAndSeconds(durationUs / 1e6)} on the board's clock, digest ${digest}.` +
    (outcome === "hung"
      ? "\nThis food rule misses cells of this grid; --set food=uniform does not."
      : "");
}
