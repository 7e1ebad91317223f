import { type Command, Option } from "commander";
import { join } from "node:path";
import { ENCODERS } from "../agents/neural/encoders/list.ts";
import { modelHome } from "../agents/neural/load.ts";
import { DEFAULT_BOARD } from "../boards/list.ts";
import { setUp } from "../boards/setup.ts";
import type { BenchmarkResult } from "../bench/benchmark.ts";
import { grouped, minutesAndSeconds, percent } from "../support/numbers.ts";
import { readConfig } from "../training/config_file.ts";
import type { TrainingResult } from "../training/finish.ts";
import {
  HYPERPARAMETER_NAMES,
  HYPERPARAMETERS,
  type Hyperparameters,
} from "../training/hyperparameters.ts";
import { presetFor } from "../training/presets.ts";
import { MAX_MINUTES, MAX_TRAINING_STEPS, MIN_MINUTES, type Recipe } from "../training/recipe.ts";
import { latestFolder, nextFreeFolder, RUN_FILES } from "../training/run_folder.ts";
import { resume, type SittingOptions, train } from "../training/train.ts";
import { trustCodeFlag } from "./common/agent_flags.ts";
import {
  boardFlag,
  type BoardFlags,
  chosenBoard,
  chosenSetup,
  setFlag,
} from "./common/board_flags.ts";
import { commandLine } from "./common/commands.ts";
import { exitOnInterrupt, ExitStatus } from "./common/exit.ts";
import {
  integerFlag,
  newCommand,
  numberFlag,
  parsedFlag,
  readFlags,
  refuseFlags,
  seedFlag,
  workersFlag,
} from "./common/flags.ts";
import { note, report } from "./common/output.ts";
import { Progress } from "./common/progress.ts";

/** After Ctrl-C, how long the run may take to reach a checkpoint before the last one must do. */
const GRACE_MS = 4000;

interface Flags extends BoardFlags, Omit<Recipe, "hyperparameters">, Partial<Hyperparameters> {
  readonly out?: string;
  readonly config?: string;
  readonly workers: number;
  readonly resume?: boolean;
  readonly force?: boolean;
  readonly json?: boolean;
}

function trainCommand(): Command {
  const encoders = [...new Set(ENCODERS.map((encoder) => encoder.name))].join(", ");
  const command = newCommand("train", "", "--board pico --minutes 5", "--out runs/hi3861 --resume")
    .addOption(boardFlag())
    .addOption(setFlag())
    .option("--out <DIR>", "the run's folder (default: runs/BOARD, or the next free name)")
    .addOption(
      integerFlag(
        "--steps <N>",
        "learn from N steps (default: the board's own)",
        1,
        MAX_TRAINING_STEPS,
      ),
    )
    .addOption(
      numberFlag("--minutes <M>", "learn for M minutes", MIN_MINUTES, MAX_MINUTES).conflicts(
        "steps",
      ),
    )
    .addOption(seedFlag())
    .addOption(workersFlag())
    .option("--resume", "go on with the run in --out, as it began")
    .option("--force", "overwrite the run in --out")
    .option("--from <MODEL>", "go on from a model's folder")
    .addOption(trustCodeFlag())
    .option("--encoder <NAME>", `${encoders}, or your own FILE.ts (default: the board's own)`)
    .option("--reward <FILE.ts>", "your own reward function")
    .addOption(new Option("--config <FILE>", "read any of these from JSON; flags win"))
    .optionsGroup("Hyperparameters (defaults are hi3861's; a run saves its own in config.json):");
  const preset = presetFor(setUp(DEFAULT_BOARD));
  for (const name of HYPERPARAMETER_NAMES) {
    const { kind, about } = HYPERPARAMETERS[name];
    const value = preset.hyper[name] ?? HYPERPARAMETERS[name].default;
    const flag = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)} <X>`;
    command.addOption(parsedFlag<unknown>(flag, `${about} (default: ${value})`, kind.parse));
  }
  return command;
}

export async function run(args: string[]): Promise<number> {
  const command = trainCommand();
  const flags = readFlags<Flags>(command, args);
  const { out, start } = flags.resume
    ? await resumedRun(command, flags)
    : await newRun(command, flags);

  const stop = new AbortController();
  exitOnInterrupt(() => {
    stop.abort();
    return new Promise((resolve) => setTimeout(resolve, GRACE_MS));
  });
  using bar = new Progress("Training");
  const result = await start({
    workers: flags.workers,
    signal: stop.signal,
    onStage(message): void {
      bar[Symbol.dispose]();
      note(message);
    },
    onProgress({ progress, steps, validation }): void {
      const scores = validation &&
        `, length ${validation.meanLength.toFixed(1)}, wins ${percent(validation.winRate)}`;
      bar.update(progress, `${(steps / 1e6).toFixed(1)}M steps${scores ?? ""}`);
    },
  });
  bar[Symbol.dispose]();
  if (result === null || stop.signal.aborted) {
    note(`Stopped and saved. To go on: ${commandLine("train", "--out", out, "--resume")}`);
    return ExitStatus.interrupted;
  }
  report(flags.json, result, () => inWords(result));
  return ExitStatus.done;
}

interface Sitting {
  readonly out: string;
  start(options: SittingOptions): Promise<TrainingResult | null>;
}

async function resumedRun(command: Command, flags: Flags): Promise<Sitting> {
  const allowed = ["resume", "workers", "json", flags.out === undefined ? "board" : "out"];
  const idle = command.options.map((option) => option.attributeName()).filter((name) =>
    !allowed.includes(name)
  );
  refuseFlags(
    command,
    idle,
    "with --resume, which goes on under the flags that the run began with",
  );
  const out = flags.out ?? latestFolder(join("runs", (await chosenBoard(flags.board)).board));
  return { out, start: (options) => resume(out, options) };
}

async function newRun(command: Command, flags: Flags): Promise<Sitting> {
  const config = flags.config === undefined ? undefined : readConfig(flags.config);
  const isTyped = (name: string): boolean => command.getOptionValueSource(name) === "cli";
  const typed = (names: readonly (keyof Flags)[]): object =>
    Object.fromEntries(names.filter(isTyped).map((name) => [name, flags[name]]));
  const recipe: Recipe = {
    ...config?.recipe,
    ...(isTyped("steps") || isTyped("minutes")) && { steps: flags.steps, minutes: flags.minutes },
    ...typed(["seed", "encoder", "reward", "from", "trustCode"]),
    hyperparameters: { ...config?.recipe.hyperparameters, ...typed(HYPERPARAMETER_NAMES) },
  };
  const home = config?.home ?? (recipe.from === undefined ? undefined : modelHome(recipe.from));
  const setup = await chosenSetup(flags, home);
  refuseIdleFlags(command, recipe);
  const usual = join("runs", setup.board.name);
  const out = flags.out ?? (flags.force ? usual : nextFreeFolder(usual));
  return {
    out,
    start: (options) => train(setup, out, { ...recipe, ...options, force: flags.force }),
  };
}

function refuseIdleFlags(command: Command, { reward, from, hyperparameters }: Recipe): void {
  const method = String(hyperparameters?.method ?? "ppo").toLowerCase();
  const usedBy = (...users: string[]): string[] =>
    HYPERPARAMETER_NAMES.filter((name) => users.includes(HYPERPARAMETERS[name].usedBy ?? ""));
  const idle = method === "ppo" ? usedBy("imitate") : usedBy("ppo", "reward");
  refuseFlags(command, idle, `with --method ${method}`);
  if (reward !== undefined) refuseFlags(command, usedBy("reward"), "with your own --reward");
  if (from === undefined) refuseFlags(command, ["trustCode"], "without --from");
}

function inWords(
  { out, steps, seed, carriesCode, heldOut, heldOutUniform, timing }: TrainingResult,
): string {
  const agent = ["--agent", out, ...carriesCode ? ["--trust-code"] : []];
  return [
    `Learned from ${grouped(steps)} steps in ${minutesAndSeconds(timing.seconds)}.`,
    `Held-out score (greedy, no mask, no search): ${scoreInWords(heldOut)}`,
    ...heldOutUniform
      ? [
        `This board has so few different games that training met these. With food=uniform: ${
          scoreInWords(heldOutUniform)
        }`,
      ]
      : [],
    `See ${join(out, RUN_FILES.gif)} and ${join(out, RUN_FILES.curve)}. Next, try:`,
    `  ${commandLine("play", ...agent, "--watch")}`,
    `  ${commandLine("bench", ...agent, "--agent", "champion", "--seed", seed)}`,
    ...carriesCode ? [] : [`  ${commandLine("export-c", out, "--out", join(out, "c"))}`],
  ].join("\n");
}

function scoreInWords({ games, winRate, meanLength, meanStepsToWin }: BenchmarkResult): string {
  const pace = meanStepsToWin === null ? "" : `, ${grouped(meanStepsToWin)} steps to win`;
  return `won ${percent(winRate)} of ${grouped(games)} games, mean length ${
    meanLength.toFixed(1)
  }${pace}.`;
}
