import { join } from "node:path";
import type { Command } from "commander";
import { modelHome } from "../../agents/neural/load.ts";
import { SHIPPED_MODEL } from "../../agents/spec.ts";
import type { Setup } from "../../engine/board.ts";
import { exists } from "../../support/files.ts";
import { loadCheckpoint } from "../../training/checkpoint.ts";
import { CONFIG_FILE, readConfig } from "../../training/config_file.ts";
import type { TrainingResult } from "../../training/finish.ts";
import { HYPERPARAMETER_NAMES, HYPERPARAMETERS } from "../../training/hyperparameters.ts";
import { checkSamePlan } from "../../training/plan.ts";
import { planRun, type Recipe } from "../../training/recipe.ts";
import { latestFolder, nextFreeFolder, RUN_FILES } from "../../training/run_folder.ts";
import { resume, type SittingOptions, train } from "../../training/train.ts";
import { chosenBoard, typedSettings, withSettings } from "../common/board_flags.ts";
import { refuseFlags } from "../common/flags.ts";
import type { TrainFlags } from "./flags.ts";

/** Flags that say where and how a run is carried out, and not what it learns. */
const SITTING_FLAGS = ["out", "resume", "workers", "json", "trustCode"];

/** A run, new or resumed, that is ready to start. */
export interface Sitting {
  readonly out: string;
  start(options: SittingOptions): Promise<TrainingResult | null>;
}

export async function newRun(command: Command, flags: TrainFlags): Promise<Sitting> {
  const { setup, recipe } = await askedFor(command, flags);
  const { force } = flags;
  const usual = join("runs", setup.board.name);
  const out = flags.out ?? (force ? usual : nextFreeFolder(usual));
  return { out, start: (options) => train(setup, out, { ...recipe, ...options, force }) };
}

/** People add --resume to the command that they began with, so flags that agree are welcome. */
export async function resumedRun(command: Command, flags: TrainFlags): Promise<Sitting> {
  const out = flags.out ?? latestFolder(join("runs", (await chosenBoard(flags.board)).board));
  const checkpoint = join(out, RUN_FILES.checkpoint);
  const asksForSomething = Object.keys(flags).some((name) =>
    isTyped(command, name) && !SITTING_FLAGS.includes(name)
  );
  if (asksForSomething && exists(checkpoint)) {
    const { setup, recipe } = await askedFor(command, { config: join(out, CONFIG_FILE), ...flags });
    // Resuming runs the run's own code in any case, but not that of a model named only now.
    const trustCode = flags.trustCode || flags.from === undefined;
    const { plan } = await planRun(setup, { ...recipe, trustCode });
    checkSamePlan(loadCheckpoint(checkpoint).plan, plan);
  }
  return { out, start: (options) => resume(out, options) };
}

/** Flags win over the config file, and that over the model to go on from. */
async function askedFor(
  command: Command,
  flags: TrainFlags,
): Promise<{ setup: Setup; recipe: Recipe }> {
  const config = flags.config === undefined ? undefined : readConfig(flags.config);
  const typed = (names: readonly (keyof TrainFlags)[]): object =>
    Object.fromEntries(
      names.filter((name) => isTyped(command, name)).map((name) => [name, flags[name]]),
    );
  const { steps, minutes } = flags;
  const recipe: Recipe = {
    ...config?.recipe,
    ...(steps ?? minutes) !== undefined && { steps, minutes },
    ...typed(["seed", "encoder", "reward", "from", "trustCode"]),
    hyperparameters: { ...config?.recipe.hyperparameters, ...typed(HYPERPARAMETER_NAMES) },
  };
  refuseIdleFlags(command, recipe);

  const { from = SHIPPED_MODEL } = recipe;
  const home = from === SHIPPED_MODEL ? undefined : modelHome(from);
  const { board, settings } = await chosenBoard(flags.board ?? config?.board, home);
  const configured = { board, settings: { ...settings, ...config?.settingsFor(board) } };
  return { setup: withSettings(configured, typedSettings(flags.set)), recipe };
}

function isTyped(command: Command, name: string): boolean {
  return command.getOptionValueSource(name) === "cli";
}

function refuseIdleFlags(command: Command, { reward, hyperparameters }: Recipe): void {
  const method = String(hyperparameters?.method ?? "ppo").toLowerCase();
  const usedBy = (...users: string[]): string[] =>
    HYPERPARAMETER_NAMES.filter((name) => users.includes(HYPERPARAMETERS[name].usedBy ?? ""));
  const idle = method === "ppo" ? usedBy("imitate") : usedBy("ppo", "reward");
  refuseFlags(command, idle, `with --method ${method}`);
  if (reward !== undefined) refuseFlags(command, usedBy("reward"), "with your own --reward");
}
