import { runJobs } from "../../bench/benchmark.ts";
import { setUp } from "../../boards/setup.ts";
import type { WorkerStats } from "../workers/learner.ts";
import type { Checkpoint } from "./checkpoint.ts";
import { scoreOnFirmware } from "./firmware.ts";
import type { TrainingResult } from "./result.ts";
import type { RunFolder } from "./run_folder.ts";

/** Boards whose own food rule allows so few games that training meets the benchmark's. */
const BOARDS_WITH_FEW_GAMES = ["at89c51"];

/** Scores a trained run's best model on unseen seeds. */
export async function evaluateRun(
  { config, steps, seconds, best }: Checkpoint,
  folder: RunFolder,
  workers: number,
  { tensors, ...split }: WorkerStats,
): Promise<TrainingResult> {
  const { board, settings, seed, hyper, encoder } = config;
  const setup = setUp(board, settings);
  const gamesRepeat = BOARDS_WITH_FEW_GAMES.includes(board) && settings.food !== "uniform";
  const setups = gamesRepeat ? [setup, setup.with({ food: "uniform" })] : [setup];
  const byMap = new Map(config.maps?.map((map) => [String(map), setup.with({ map })]));
  const { results } = await runJobs(
    [...setups, ...[...byMap.values()].slice(1)].map((setup) => ({ setup, spec: folder.best })),
    { games: hyper.testGames, seed, workers, trustCode: true },
  );
  return {
    out: folder.path,
    board,
    method: hyper.method,
    seed,
    steps,
    bestSteps: best.steps,
    carriesCode: encoder.code !== undefined,
    heldOut: results[0],
    heldOutUniform: gamesRepeat ? results[1] : undefined,
    heldOutByMap: config.maps && results,
    onFirmware: await scoreOnFirmware(folder, seed, workers),
    timing: { seconds, stepsPerSecond: Math.round(steps / seconds), split, tensors },
  };
}
