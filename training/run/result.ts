import * as v from "valibot";
import type { BenchmarkResult } from "../../bench/stats/results.ts";
import { checked, parseJson, wholeNumber } from "../../support/json.ts";
import type { TimeSplit } from "../workers/learner.ts";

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
  /** The same on each different map of `maps`. The first is `heldOut`. */
  readonly heldOutByMap?: readonly BenchmarkResult[];
  /** Where the run was for a real firmware: a few games on that. */
  readonly onFirmware?: BenchmarkResult;
  readonly timing: {
    /** Learning and validating, over every resume. */
    readonly seconds: number;
    readonly stepsPerSecond: number;
    /** The workers' seconds since the last start or resume. */
    readonly split: TimeSplit;
    /** TensorFlow.js tensors alive at the end: on its backend, two for each layer on each worker. */
    readonly tensors: number;
  };
}

/** Reads `result.json`, as far as it is shown again. */
export function parseResult(text: string): TrainingResult {
  const what = "a run's result (remove it, and --resume writes it again)";
  const score = v.looseObject({
    games: v.number(),
    winRate: v.number(),
    meanLength: v.number(),
    meanStepsToWin: v.nullable(v.number()),
    outcomes: v.looseObject({}),
  });
  const schema = v.looseObject({
    steps: wholeNumber(1),
    heldOut: score,
    timing: v.looseObject({ seconds: v.number() }),
  });
  return checked<unknown>(schema, parseJson(text, what), what) as TrainingResult;
}
