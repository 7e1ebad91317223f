import * as v from "valibot";
import type { Setup } from "../engine/board.ts";
import { exists, MB, readText } from "../support/files.ts";
import { InputError, within } from "../support/input_error.ts";
import { checked, parseJson } from "../support/json.ts";
import { grouped } from "../support/numbers.ts";
import { freshOptimiser } from "./adam.ts";
import type { Checkpoint } from "./checkpoint.ts";
import { writeConfig } from "./config_file.ts";
import { Crew } from "./crew.ts";
import { finishRun, type TrainingResult } from "./finish.ts";
import { initialWeights } from "./initial_weights.ts";
import { noLosses } from "./learner.ts";
import { type Plan, sizesOf } from "./plan.ts";
import { planRun, type Recipe } from "./recipe.ts";
import { RUN_FILES, RunFolder } from "./run_folder.ts";
import { type Oversight, runSchedule } from "./schedule.ts";
import { emptyTally } from "./tally.ts";
import { join } from "node:path";

/** How to go about a run. None of this changes what it learns. */
export interface SittingOptions extends Oversight {
  /** Default: all cores. */
  readonly workers?: number;
  /** Told in words what the run is doing. */
  readonly onStage?: (message: string) => void;
}

/** A new run. */
export interface TrainOptions extends Recipe, SittingOptions {
  /** Overwrites a run that is already in the folder. */
  readonly force?: boolean;
}

/** Trains a model into the folder `out`. Returns null if the signal stopped it first. */
export async function train(
  setup: Setup,
  out: string,
  options: TrainOptions = {},
): Promise<TrainingResult | null> {
  const { plan, weights } = await planRun(setup, options);
  using folder = new RunFolder(out);
  folder.clear(plan, options.force ?? false);
  const run = newRun(plan, weights ?? initialWeights(sizesOf(plan), plan.seed));
  folder.save(run);
  return await sit(run, folder, options);
}

/** Goes on with the run in `out`, as it began. A finished run just gives its result again. */
export async function resume(
  out: string,
  options: SittingOptions = {},
): Promise<TrainingResult | null> {
  if (!exists(join(out, RUN_FILES.checkpoint))) {
    throw new InputError(`there is no run to resume in ${out}. Name the run's folder with --out.`);
  }
  using folder = new RunFolder(out);
  const run = folder.loadCheckpoint();
  const result = folder.file(RUN_FILES.result);
  if (run.progress === 1 && exists(result)) {
    options.onStage?.(`The run in ${out} has already finished.`);
    return { ...loadResult(result), out };
  }
  if (run.plan.encoder.code ?? run.plan.rewardCode) {
    options.onStage?.("This run carries code, an encoder or a reward, which now runs again.");
  }
  folder.save(run);
  return await sit(run, folder, options);
}

function loadResult(path: string): TrainingResult {
  const what = "a run's result (remove it, and --resume writes it again)";
  const score = v.looseObject({ games: v.number(), winRate: v.number(), meanLength: v.number() });
  const schema = v.looseObject({ heldOut: score, timing: v.looseObject({ seconds: v.number() }) });
  const text = readText(path, 1 * MB);
  return within(
    path,
    () => checked<unknown>(schema, parseJson(text, what), what),
  ) as TrainingResult;
}

function newRun(plan: Plan, weights: Float32Array): Checkpoint {
  return {
    ...{ plan, steps: 0, seconds: 0, progress: 0, shards: [], rows: [] },
    optimiser: freshOptimiser(weights),
    best: { weights, steps: 0 },
    sinceLastRow: { ...noLosses(), ...emptyTally() },
  };
}

async function sit(
  run: Checkpoint,
  folder: RunFolder,
  options: SittingOptions,
): Promise<TrainingResult | null> {
  const { workers = navigator.hardwareConcurrency, onStage, signal } = options;
  const { board, hyper, budget } = run.plan;
  writeConfig(folder.path, run.plan);
  const span = "steps" in budget ? `${grouped(budget.steps)} steps` : `${budget.minutes} min`;
  onStage?.(`Training on ${board} by ${hyper.method} for ${span}, into ${folder.path}`);
  const vitals = await learn(run, folder, workers, options);
  if (run.progress < 1 || signal?.aborted) return null;
  onStage?.(`Playing ${hyper.testGames} held-out games, and drawing the curve and the GIF`);
  return await finishRun(run, folder, workers, vitals);
}

async function learn(
  run: Checkpoint,
  folder: RunFolder,
  workers: number,
  oversight: Oversight,
): ReturnType<Crew["vitals"]> {
  using crew = new Crew(run.plan, workers);
  try {
    await runSchedule(run, crew, folder, oversight);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      `${error.message}\nTraining stopped. The last good checkpoint is in ${folder.path}.`,
    );
  }
  return await crew.vitals();
}
