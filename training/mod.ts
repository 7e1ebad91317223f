/**
 * The trainer behind `train`, for programs. Its workers load TensorFlow.js.
 *
 * ```ts ignore
 * import { setUp } from "@snakerig/snakerig";
 * import { train } from "@snakerig/snakerig/training";
 *
 * const result = await train(setUp("hi3861"), "runs/mine", { minutes: 1 });
 * console.log(result?.heldOut.winRate);
 * ```
 *
 * @module
 */

export type { TrainingResult } from "./finish.ts";
export type { Hyperparameters } from "./hyperparameters.ts";
export type { ProgressReport } from "./schedule.ts";
export { resume, type SittingOptions, train, type TrainOptions } from "./train.ts";
