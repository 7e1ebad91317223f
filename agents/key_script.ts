import type { Setup } from "../engine/board.ts";
import { Recorder } from "../replays/recorder.ts";
import type { Press, Replay } from "../replays/replay.ts";
import { hasStalled } from "./stall.ts";

/** Plays presses that are in order of step. After the last one the game runs on untouched. */
export function playPresses(
  setup: Setup,
  gameSeed: number,
  presses: readonly Press[],
  stall: number,
): Replay {
  const recorder = new Recorder(setup.newGame(), gameSeed);
  const { game } = recorder;
  let next = 0;
  while (game.outcome === null && !hasStalled(game, stall)) {
    for (; presses[next]?.step === game.steps + 1; next++) recorder.press(presses[next].button);
    recorder.step();
  }
  return recorder.finish("keys", "stalled");
}
