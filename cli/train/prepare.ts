import { join } from "node:path";
import type { Command } from "commander";
import { modelSetupData } from "../../agents/neural/load.ts";
import { isShippedName } from "../../agents/neural/shipped.ts";
import { SHIPPED_MODEL } from "../../agents/spec.ts";
import { savedBoard } from "../../boards/list.ts";
import type { Setup } from "../../engine/board.ts";
import { rewardNamed } from "../../env/plugins.ts";
import { exists } from "../../support/files.ts";
import { within } from "../../support/input_error.ts";
import { CONFIG_FILE, readConfig } from "../../training/config/config_file.ts";
import {
  checkedHyperparameters,
  HYPERPARAMETER_NAMES,
  HYPERPARAMETERS,
  unusedBy,
} from "../../training/config/hyperparameters.ts";
import { checkSameConfig } from "../../training/config/resolved_config.ts";
import { resolveConfig, type TrainConfig } from "../../training/config/train_config.ts";
import { loadCheckpoint } from "../../training/run/checkpoint_file.ts";
import { learningSetup } from "../../training/run/firmware.ts";
import type { TrainingResult } from "../../training/run/result.ts";
import { latestFolder, nextFreeFolder, RUN_FILES } from "../../training/run/run_folder.ts";
import { resume, type ResumeOptions, train } from "../../training/train.ts";
import { chosenBoard, loadTypedBoard, typedSettings, withSettings } from "../common/board_flags.ts";
import { refuseFlags } from "../common/flags.ts";
import type { TrainFlags } from "./flags.ts";

/** Flags that say where and how a run is carried out, and not what it learns. */
const EXECUTION_FLAGS = [
  "out",
  "resume",
  "workers",
  "json",
  "jsonFile",
  "trustCode",
  "tensorboard",
];

/** A run, new or resumed, that is ready to start. */
export interface PreparedRun {
  readonly out: string;
  start(options: ResumeOptions): Promise<TrainingResult | null>;
}

export async function newRun(command: Command, flags: TrainFlags): Promise<PreparedRun> {
  const { setup, asked } = await askedFor(command, flags);
  const { force } = flags;
  const usual = join("runs", setup.board.name);
  const out = flags.out ?? (force ? usual : nextFreeFolder(usual));
  return { out, start: (options) => train(setup, out, { ...asked, ...options, force }) };
}

/** People add --resume to the command that they began with, so flags that agree are welcome. */
export async function resumedRun(command: Command, flags: TrainFlags): Promise<PreparedRun> {
  await loadTypedBoard(flags.board);
  const out = flags.out ?? latestFolder(join("runs", (await chosenBoard(flags.board)).board));
  const checkpoint = join(out, RUN_FILES.checkpoint);
  const asksForSomething = Object.keys(flags).some((name) =>
    isTyped(command, name) && !EXECUTION_FLAGS.includes(name)
  );
  if (asksForSomething && exists(checkpoint)) {
    const { setup, asked } = await askedFor(command, { config: join(out, CONFIG_FILE), ...flags });
    // Resuming runs the run's own code in any case, but not that of a model named only now.
    const trustCode = flags.trustCode || flags.from === undefined;
    const begun = loadCheckpoint(checkpoint).config;
    // An older run's config file lacks the newer hyperparameters, and its checkpoint has them.
    const hyperparameters = { ...begun.hyper, ...asked.hyperparameters };
    const { config } = await resolveConfig(learningSetup(setup), {
      ...asked,
      hyperparameters,
      trustCode,
    });
    checkSameConfig(begun, config);
  }
  return { out, start: (options) => resume(out, options) };
}

/** Flags win over the config file, and that over the model to go on from. */
async function askedFor(
  command: Command,
  flags: TrainFlags,
): Promise<{ setup: Setup; asked: TrainConfig }> {
  const file = flags.config === undefined ? undefined : readConfig(flags.config);
  const typed = (names: readonly (keyof TrainFlags)[]): object =>
    Object.fromEntries(
      names.filter((name) => isTyped(command, name)).map((name) => [name, flags[name]]),
    );
  const { steps, minutes } = flags;
  const asked: TrainConfig = {
    ...file?.asked,
    ...(steps ?? minutes) !== undefined && { steps, minutes },
    ...typed(["seed", "encoder", "reward", "from", "fromScratch", "trustCode", "maps", "sides"]),
    hyperparameters: { ...file?.asked.hyperparameters, ...typed(HYPERPARAMETER_NAMES) },
  };
  refuseIdleFlags(command, asked);

  const { from = SHIPPED_MODEL } = asked;
  const home = isShippedName(from) ? undefined : modelSetupData(from);
  // A config file may come with someone else's run, so it cannot bring a board's code.
  if (flags.board === undefined && file?.board && !/\.json$/i.test(file.board)) {
    within(flags.config!, () => savedBoard(file.board!));
  }
  const { board, settings } = await chosenBoard(flags.board ?? file?.board, home);
  const configured = { board, settings: { ...settings, ...file?.settingsFor(board) } };
  return { setup: withSettings(configured, typedSettings(flags.set)), asked };
}

function isTyped(command: Command, name: string): boolean {
  return command.getOptionValueSource(name) === "cli";
}

function refuseIdleFlags(command: Command, { reward, hyperparameters }: TrainConfig): void {
  const { method = "ppo" } = checkedHyperparameters({ method: hyperparameters?.method });
  refuseFlags(command, unusedBy(method), `with --method ${method}`);
  if (reward === undefined || rewardNamed(reward) !== undefined) return;
  const weights = HYPERPARAMETER_NAMES.filter((name) => HYPERPARAMETERS[name].usedBy === "reward");
  refuseFlags(command, weights, "with your own --reward");
}
