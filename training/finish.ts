import { loadAgent } from "../agents/load.ts";
import { Runner } from "../agents/runner.ts";
import { type AgentSpec, parseAgentSpec } from "../agents/spec.ts";
import { type BenchmarkResult, runBenchmark } from "../bench/benchmark.ts";
import { setUp } from "../boards/setup.ts";
import type { Setup } from "../engine/board.ts";
import { drawLearningCurve } from "../render/charts/learning_curve.ts";
import { writeGif } from "../render/mod.ts";
import { saveReplay } from "../replays/write.ts";
import { writeWhole } from "../support/files.ts";
import type { Checkpoint } from "./checkpoint.ts";
import type { TimeSplit } from "./learner.ts";
import { RUN_FILES, type RunFolder } from "./run_folder.ts";
import type { Tally } from "./tally.ts";

const BASELINES = ["random", "greedy", "survivor"];
const BASELINE_GAMES = 32;
const GIF_SECONDS = 30;

/** How a run came out. */
export interface TrainingResult {
  /** The run's folder. */
  readonly out: string;
  readonly board: string;
  readonly method: string;
  readonly seed: number;
  /** The steps that it learned from, and how many it had had when it was at its best. */
  readonly steps: number;
  readonly bestSteps: number;
  /** Whether its models carry a user's encoder. */
  readonly carriesCode: boolean;
  /** `best/` on the benchmark's seeds, which neither training nor validation uses. */
  readonly heldOut: BenchmarkResult;
  /** The same with `food=uniform`, where the board's own rule allows so few games that they repeat. */
  readonly heldOutUniform?: BenchmarkResult;
  readonly timing: {
    /** Learning and validating, over all sittings. */
    readonly seconds: number;
    readonly stepsPerSecond: number;
    /** The workers' seconds in the last sitting. */
    readonly split: TimeSplit;
    /** Tensors alive at the end: a kernel and a bias for each layer on each worker. */
    readonly tensors: number;
  };
}

/** Scores a trained run on unseen seeds, and draws its pictures. `result.json` is written last. */
export async function finishRun(
  run: Checkpoint,
  folder: RunFolder,
  workers: number,
  { tensors, ...split }: TimeSplit & { tensors: number },
): Promise<TrainingResult> {
  const { plan: { board, settings, seed, hyper, encoder }, steps, seconds } = run;
  const setup = setUp(board, settings);
  const best: AgentSpec = { label: "best", kind: "model", source: folder.file("best") };
  const score = async (
    setup: Setup,
    specs: AgentSpec[],
    games: number,
  ): Promise<readonly BenchmarkResult[]> => {
    const jobs = specs.map((spec) => ({ setup, spec }));
    return (await runBenchmark(jobs, { games, seed, workers, trustCode: true })).results;
  };
  const [heldOut] = await score(setup, [best], hyper.testGames);
  const [heldOutUniform] = setup.board.hasFewGames && settings.food !== "uniform"
    ? await score(setup.with({ food: "uniform" }), [best], hyper.testGames)
    : [];
  const baselines = await score(
    setup,
    BASELINES.map(parseAgentSpec),
    Math.min(BASELINE_GAMES, hyper.testGames),
  );
  writeWhole(folder.file(RUN_FILES.curve), curveOf(run, setup, baselines));

  const { agent } = await loadAgent(best, setup, { trustCode: true });
  const replay = new Runner(setup, agent, { seed }).record(0, best.label);
  saveReplay(folder.file(RUN_FILES.replay), replay);
  await writeGif(folder.file(RUN_FILES.gif), [replay], { duration: GIF_SECONDS });

  const result: TrainingResult = {
    ...{ out: folder.path, board, method: hyper.method, seed, steps, bestSteps: run.best.steps },
    ...{ carriesCode: encoder.code !== undefined, heldOut, heldOutUniform },
    timing: { seconds, stepsPerSecond: Math.round(steps / seconds), split, tensors },
  };
  writeWhole(folder.file(RUN_FILES.result), JSON.stringify(result, null, 2) + "\n");
  return result;
}

function curveOf(
  { plan, rows, best }: Checkpoint,
  setup: Setup,
  baselines: readonly BenchmarkResult[],
): Uint8Array {
  const points = (pick: (row: typeof rows[number]) => Tally | undefined) =>
    rows.flatMap((row) => {
      const tally = pick(row);
      if (!tally?.games) return [];
      return [{
        steps: row.steps,
        meanLength: tally.length / tally.games,
        winRate: tally.wins / tally.games,
      }];
    });
  return drawLearningCurve({
    title: `Learning ${plan.board} by ${
      plan.hyper.method === "ppo" ? "PPO" : `imitating ${plan.hyper.teacher}`
    }`,
    winLength: setup.winLength,
    training: points((row) => row.training),
    validation: points((row) => row.validation),
    bestSteps: best.steps,
    baselines,
  });
}
