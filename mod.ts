/**
 * Three hobby Snake firmwares without their hardware: games, replays, agents, and an environment
 * for learners. Pictures are in `./render` and the trainer in `./training`, so that this module
 * loads neither the canvas nor TensorFlow.js.
 *
 * ```ts
 * import assert from "node:assert/strict";
 *
 * const game = setUp("hi3861").newGame(7);
 * game.press(game.controls.button("a"));
 * game.step();
 * assert.deepEqual(game.grid.point(game.snake.head), [4, 2]);
 * ```
 *
 * @module
 */

export { type GivenSettings, setUp } from "./boards/setup.ts";
export type { Setup } from "./engine/board.ts";
export {
  Action,
  ACTION_NAMES,
  ACTIONS,
  actionTowards,
  Direction,
  DIRECTION_NAMES,
  DIRECTIONS,
  turned,
} from "./engine/direction.ts";
export type { Game, GameState } from "./engine/game.ts";
export type { Cell, Grid, Point } from "./engine/grid.ts";
export type { Outcome } from "./engine/outcome.ts";
export { Random } from "./engine/random.ts";
export type { SnakeView } from "./engine/snake.ts";
export type { View } from "./engine/view.ts";
export { InputError } from "./support/input_error.ts";

export { verifyReplay } from "./replays/playback.ts";
export { loadReplay } from "./replays/read.ts";
export { Recorder } from "./replays/recorder.ts";
export type { GameResult, Press, Replay } from "./replays/replay.ts";
export { type TraceLine, traceReplay } from "./replays/trace.ts";
export { saveReplay } from "./replays/write.ts";

export type { Agent } from "./agents/agent.ts";
export { type LoadOptions, openAgent } from "./agents/load.ts";
export { Runner, type RunOptions } from "./agents/runner.ts";

export type { Encoder } from "./agents/neural/encoder.ts";
export type { Position } from "./agents/neural/position.ts";
export {
  type Batch,
  Environment,
  type EnvironmentOptions,
  type EnvironmentState,
  type Episode,
} from "./training/environment.ts";
export type { Autoreset } from "./training/environment_options.ts";
export type { Reward, Transition } from "./training/rewards.ts";
