import type { Warn } from "../../agents/agent.ts";
import { loadAgent } from "../../agents/load.ts";
import { Runner } from "../../agents/runner.ts";
import { benchmark } from "../../bench/benchmark.ts";
import type { BenchmarkResult } from "../../bench/stats/results.ts";
import { setUp } from "../../boards/setup.ts";
import type { Setup } from "../../engine/board.ts";
import type { LearningCurve } from "../../render/charts/learning_curve.ts";
import { loadChart } from "../../render/charts/load.ts";
import { writeGif } from "../../render/gif.ts";
import { saveReplay } from "../../replays/write.ts";
import { writeAtomic } from "../../support/atomic_file.ts";
import type { EpisodeStats } from "../workers/episode_stats.ts";
import type { Checkpoint } from "./checkpoint.ts";
import { RUN_FILES, type RunFolder } from "./run_folder.ts";

const BASELINES = ["random", "greedy", "survivor"];
const BASELINE_GAMES = 32;
const GIF_SECONDS = 30;

/** Draws a trained run's learning curve, and its best model at play. */
export async function drawRun(
  run: Checkpoint,
  folder: RunFolder,
  workers: number,
  warn?: Warn,
): Promise<void> {
  const { board, settings, seed, hyper } = run.config;
  const setup = setUp(board, settings);
  const games = Math.min(BASELINE_GAMES, hyper.testGames);
  // The baselines play on workers while this thread draws.
  const [{ results }] = await Promise.all([
    benchmark(setup, BASELINES, { games, seed, workers }),
    drawBestGame(folder, setup, seed),
  ]);
  const chart = await loadChart(() => import("../../render/charts/learning_curve.ts"))
    .catch(({ message }: Error) => warn?.(`There is no ${RUN_FILES.curve}: ${message}`));
  if (!chart) return;
  writeAtomic(folder.file(RUN_FILES.curve), chart.drawLearningCurve(curveOf(run, setup, results)));
}

async function drawBestGame(folder: RunFolder, setup: Setup, seed: number): Promise<void> {
  const { agent } = await loadAgent(folder.best, setup, { trustCode: true });
  const replay = new Runner(setup, agent, { seed }).record(0, folder.best.label);
  saveReplay(folder.file(RUN_FILES.replay), replay);
  await writeGif(folder.file(RUN_FILES.gif), [replay], { duration: GIF_SECONDS });
}

function curveOf(
  { config, rows, best }: Checkpoint,
  setup: Setup,
  baselines: readonly BenchmarkResult[],
): LearningCurve {
  const points = (pick: (row: typeof rows[number]) => EpisodeStats | undefined) =>
    rows.flatMap((row) => {
      const episodes = pick(row);
      if (!episodes?.games) return [];
      return [{
        steps: row.steps,
        meanLength: episodes.length / episodes.games,
        winRate: episodes.wins / episodes.games,
      }];
    });
  const { method, teacher } = config.hyper;
  const how = { ppo: "PPO", dqn: "DQN", evolve: "evolution", imitate: `imitating ${teacher}` };
  return {
    title: `Learning ${config.board} by ${how[method]}`,
    trainingGames: method === "evolve" ? "the whole population" : "exploring, some begun late",
    winLength: setup.winLength,
    training: points((row) => row.training),
    validation: points((row) => row.validation),
    bestSteps: best.steps,
    baselines,
  };
}
