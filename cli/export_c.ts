import type { Command } from "commander";
import { loadModel } from "../agents/neural/model.ts";
import { isExported } from "../agents/neural/quantised_model.ts";
import { quantisedSizes } from "../agents/neural/quantised_network.ts";
import { type AgentSpec, BUILT_IN_AGENTS, SHIPPED_MODEL } from "../agents/spec.ts";
import { type BenchmarkResult, runBenchmark } from "../bench/benchmark.ts";
import { MAX_GAMES } from "../bench/plan.ts";
import { changedSettings } from "../boards/setup.ts";
import type { Setup } from "../engine/board.ts";
import { chipOf } from "../export/chips.ts";
import { Misfit } from "../export/misfit.ts";
import { exportPolicy, type Policy, shippedForExport } from "../export/policy.ts";
import { exists } from "../support/files.ts";
import { InputError, quoted } from "../support/input_error.ts";
import { grouped, percent } from "../support/numbers.ts";
import {
  boardFlag,
  type BoardFlags,
  chosenSetup,
  setFlag,
  typedSettings,
} from "./common/board_flags.ts";
import { commandLine } from "./common/commands.ts";
import { exitOnInterrupt } from "./common/exit.ts";
import { integerFlag, newCommand, readFlags, seedFlag, workersFlag } from "./common/flags.ts";
import { note, report } from "./common/output.ts";
import { Progress } from "./common/progress.ts";
import { table } from "./common/table.ts";

const MAX_ROOM = 2_147_483_647;
/** The shortest move of a firmware on a 12 MHz 8051: 50 ms. */
const SHORTEST_MOVE_CYCLES = 50_000;

interface Flags extends BoardFlags {
  readonly out: string;
  readonly flash?: number;
  readonly ram?: number;
  readonly games?: number;
  readonly seed: number;
  readonly workers: number;
  readonly json?: boolean;
}

function exportCommand(): Command {
  const roomFlag = (flag: string, memory: string) =>
    integerFlag(flag, `${memory} that your firmware leaves (default: the board's)`, 0, MAX_ROOM);
  return newCommand("export-c", "neural --board at89c51 --out policy", "runs/pico --out policy")
    .argument("<MODEL>", `a folder that train wrote, or ${SHIPPED_MODEL} for the shipped model`)
    .requiredOption("--out <DIR>", "where the C and the quantised model go")
    .addOption(boardFlag())
    .addOption(setFlag())
    .addOption(roomFlag("--flash <BYTES>", "flash"))
    .addOption(roomFlag("--ram <BYTES>", "RAM"))
    .addOption(
      integerFlag("--games <N>", "games for each win rate (default: as bench)", 1, MAX_GAMES),
    )
    .addOption(seedFlag())
    .addOption(workersFlag());
}

export async function run(args: string[]): Promise<void> {
  const command = exportCommand();
  const flags = readFlags<Flags>(command, args);
  const [typed] = command.args;
  if (flags.out.trim() === "") throw new InputError("--out is empty. Name a folder.");
  const own = typed.toLowerCase() === SHIPPED_MODEL ? undefined : loadModel(trainedFolder(typed));
  const setup = await chosenSetup(flags, own);
  const folder = own ? typed : shippedForExport(setup);
  const trained = own ?? loadModel(folder);

  exitOnInterrupt();
  const room = { flashBytes: flags.flash, ramBytes: flags.ram };
  const policy = await exportPolicy(trained, setup, flags.out, room).catch((error) => {
    throw error instanceof Misfit ? withMend(error, setup, flags) : error;
  });
  if ((policy.footprint.cycles ?? 0) > SHORTEST_MOVE_CYCLES) {
    note("A decision may outlast the shortest move, 50 ms. Train with fewer --hidden units.");
  }
  const [before, after] = await winRates(setup, [folder, flags.out], flags);
  const { files, model: { encoder, network }, footprint } = policy;
  const data = {
    ...{ board: setup.board.name, files, encoder: encoder.name },
    ...{ sizes: quantisedSizes(network), bits: network.bits },
    ...{ ...footprint, measuredWith: chipOf(setup).compilers, room: policy.room },
    ...{ winRateBefore: before.winRate, winRateAfter: after.winRate, results: [before, after] },
  };
  report(flags.json, data, () => inWords(setup, policy, [before, after], flags.out));
}

function trainedFolder(typed: string): string {
  const mend = `Name a folder that train wrote, or ${SHIPPED_MODEL}.`;
  if (isExported(typed)) throw new InputError(`${typed} is already an export. ${mend}`);
  if (exists(typed)) return typed;
  const cause = BUILT_IN_AGENTS.includes(typed) ? "is no neural network" : "does not exist";
  throw new InputError(`${quoted(typed)} ${cause}. ${mend}`);
}

function withMend({ message, smaller }: Misfit, setup: Setup, flags: Flags): InputError {
  if (smaller === undefined) {
    return new InputError(
      `${message} No policy is that small. Lower winLength, or if your build has more room, ` +
        "give it with --flash and --ram.",
    );
  }
  // A setting that was read from a file, such as a map, has to be given as that file again.
  const typed = typedSettings(flags.set);
  const settings = Object.entries(changedSettings(setup)).flatMap(([name, value]) => {
    const isFile = Array.isArray(value) && typeof value[0] === "string";
    return ["--set", `${name}=${isFile ? typed[name] ?? "FILE" : value}`];
  });
  const network = ["--encoder", smaller.encoder, "--hidden", smaller.hidden.join()];
  const train = commandLine("train", "--board", setup.board.name, ...settings, ...network);
  return new InputError(`${message} This trains one that fits:\n  ${train}`);
}

async function winRates(
  setup: Setup,
  folders: readonly string[],
  { games, seed, workers }: Flags,
): Promise<readonly BenchmarkResult[]> {
  using progress = new Progress("Scoring");
  const jobs = ["trained", "quantised"].map((label, index) => {
    const spec: AgentSpec = { label, kind: "model", source: folders[index] };
    return { setup, spec };
  });
  const onProgress = (share: number): void => progress.update(share);
  return (await runBenchmark(jobs, { games, seed, workers, onProgress, warn: note })).results;
}

function inWords(
  setup: Setup,
  { files, model: { encoder, network }, footprint, room }: Policy,
  results: readonly BenchmarkResult[],
  out: string,
): string {
  const { flashBytes, tableBytes, codeBytes, ramBytes, dataBytes, stackBytes, cycles } = footprint;
  const sizes = table(["", "Made of", "Bytes, at most", "Room"], [
    [
      "Flash",
      `${grouped(tableBytes)} of tables, ${grouped(codeBytes)} of code`,
      grouped(flashBytes),
      grouped(room.flashBytes),
    ],
    [
      "RAM",
      `${grouped(dataBytes)} of data, ${grouped(stackBytes)} of stack`,
      grouped(ramBytes),
      grouped(room.ramBytes),
    ],
  ], 2);
  const scores = table(
    ["", "Win rate", "95% interval", "Mean length"],
    results.map(({ winRate, winRateInterval, meanLength }, index) => [
      `${index === 0 ? "Before" : "After"} quantising`,
      percent(winRate),
      winRateInterval.map(percent).join(" to "),
      meanLength.toFixed(1),
    ]),
    1,
  );
  return [
    `Wrote ${files.join(", ")}.`,
    `For ${setup.board.name} (${setup.board.chip}): the ${encoder.name} encoder and a ` +
    `${quantisedSizes(network).join("-")} network in ${network.bits} bits.`,
    `\n${sizes}`,
    ...cycles === null ? [] : [
      `A decision takes at most ${grouped(cycles)} machine cycles: ${
        Math.ceil(cycles / 1000)
      } ms at 12 MHz.`,
    ],
    "Nothing was compiled just now. Tables and arrays are counted; the rest are bounds from " +
    `builds with\n${chipOf(setup).compilers}.`,
    `\n${scores}`,
    `The same ${grouped(results[0].games)} games for each; greedy, with no mask and no search.`,
    `\nTo see the moves that the C makes: ${commandLine("play", "--agent", out, "--watch")}`,
  ].join("\n");
}
