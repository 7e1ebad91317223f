import { join } from "node:path";
import { canReachWorkers } from "../boards/board_module.ts";
import { savedBoard } from "../boards/list.ts";
import { setUp } from "../boards/setup.ts";
import type { Setup } from "../engine/board.ts";
import { writeAtomic } from "../support/atomic_file.ts";
import { exists, MB, readParsed } from "../support/files.ts";
import { InputError, within } from "../support/input_error.ts";
import { grouped } from "../support/numbers.ts";
import { CONFIG_FILE, writeConfig } from "./config/config_file.ts";
import { layerSizes } from "./config/resolved_config.ts";
import { resolveConfig, type TrainConfig } from "./config/train_config.ts";
import { warningsBefore } from "./config/warnings.ts";
import { initialWeights } from "./network/initial_weights.ts";
import { type Checkpoint, firstCheckpoint } from "./run/checkpoint.ts";
import { evaluateRun } from "./run/evaluate.ts";
import { keepFirmware, learningSetup } from "./run/firmware.ts";
import { LearnerPool } from "./run/learner_pool.ts";
import { parseResult, type TrainingResult } from "./run/result.ts";
import { RUN_FILES, RunFolder } from "./run/run_folder.ts";
import { type Callbacks, runTrainingLoop } from "./run/training_loop.ts";
import type { WorkerStats } from "./workers/learner.ts";

/** How to go about a run. None of this changes what it learns. */
export interface ResumeOptions extends Callbacks {
  /** Default: all cores. */
  readonly workers?: number;
  /** Told in words what the run is doing. */
  readonly onStage?: (message: string) => void;
  /** False leaves out the learning curve, the GIF and its replay. Default true. */
  readonly pictures?: boolean;
  /** Writes the metrics as a TensorBoard event file too. A run that has one goes on with it. */
  readonly tensorboard?: boolean;
}

/** @deprecated Use `ResumeOptions`. */
export type SittingOptions = ResumeOptions;

/** A new run. */
export interface TrainOptions extends TrainConfig, ResumeOptions {
  /** Overwrites a run that is already in the folder. */
  readonly force?: boolean;
}

/**
 * Trains a model into the folder `out`. Returns null if the signal stopped it first. For a real
 * firmware it learns on `custom`, and is then scored on the firmware too.
 */
export async function train(
  setup: Setup,
  out: string,
  options: TrainOptions = {},
): Promise<TrainingResult | null> {
  if (!canReachWorkers(setup.board)) {
    throw new InputError(
      `workers cannot load ${setup.board.name}. Make it a file's default export, with url: import.meta.url.`,
    );
  }
  const { config, weights, ignored } = await resolveConfig(learningSetup(setup), options);
  using folder = new RunFolder(out, options.onStage);
  folder.clear(config, options.force ?? false);
  keepFirmware(setup, folder);
  folder.useTensorBoard(options.tensorboard ?? false);
  if (ignored.length > 0) {
    options.onStage?.(`${config.hyper.method} takes no notice of ${ignored.join(", ")}.`);
  }
  for (
    const warning of warningsBefore(setUp(config.board, config.settings), config, options, out)
  ) {
    options.onStage?.(warning);
  }
  const run = firstCheckpoint(config, weights ?? initialWeights(layerSizes(config), config.seed));
  folder.save(run);
  return await runToEnd(run, folder, options);
}

/** Goes on with the run in `out`, as it began. A finished run just gives its result again. */
export async function resume(
  out: string,
  options: ResumeOptions = {},
): Promise<TrainingResult | null> {
  if (!exists(join(out, RUN_FILES.checkpoint))) {
    throw new InputError(`there is no run to resume in ${out}. Name the run's folder with --out.`);
  }
  using folder = new RunFolder(out, options.onStage);
  const run = folder.loadCheckpoint();
  within(out, () => savedBoard(run.config.board));
  folder.useTensorBoard(options.tensorboard ?? false);
  const result = folder.file(RUN_FILES.result);
  if (run.progress === 1 && exists(result)) {
    options.onStage?.(`The run in ${out} has already finished.`);
    folder.saveMetrics(run);
    return { ...readParsed(result, 1 * MB, parseResult), out };
  }
  if (run.config.encoder.code ?? run.config.rewardCode) {
    options.onStage?.("This run carries code, an encoder or a reward, which now runs again.");
  }
  folder.save(run);
  return await runToEnd(run, folder, options);
}

async function runToEnd(
  run: Checkpoint,
  folder: RunFolder,
  options: ResumeOptions,
): Promise<TrainingResult | null> {
  const { workers = navigator.hardwareConcurrency, onStage, signal, pictures = true } = options;
  const { board, hyper, budget } = run.config;
  // The first one stands: its paths hold wherever the run is resumed from, or moved to.
  if (!exists(folder.file(CONFIG_FILE))) writeConfig(folder.path, run.config);
  const span = "steps" in budget ? `${grouped(budget.steps)} steps` : `${budget.minutes} min`;
  onStage?.(`Training on ${board} by ${hyper.method} for ${span}, into ${folder.path}`);
  const stats = await learn(run, folder, workers, options);
  if (run.progress < 1 || signal?.aborted) return null;
  onStage?.(
    `Playing ${hyper.testGames} held-out games${
      pictures ? ", and drawing the curve and the GIF" : ""
    }`,
  );
  const result = await evaluateRun(run, folder, workers, stats);
  if (signal?.aborted) return null;
  if (pictures) await (await import("./run/pictures.ts")).drawRun(run, folder, workers, onStage);
  // It goes last, since it marks the run as finished.
  writeAtomic(folder.file(RUN_FILES.result), JSON.stringify(result, null, 2) + "\n");
  return result;
}

async function learn(
  run: Checkpoint,
  folder: RunFolder,
  workers: number,
  callbacks: Callbacks,
): Promise<WorkerStats> {
  using learners = new LearnerPool(run.config, workers);
  try {
    await runTrainingLoop(run, learners, folder, callbacks);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      `${error.message}\nTraining stopped. The last good checkpoint is in ${folder.path}.`,
    );
  }
  return await learners.stats();
}
