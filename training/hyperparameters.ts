import { SCRIPTED_NAMES } from "../agents/scripted/list.ts";
import { MAX_HIDDEN_LAYERS, MAX_UNITS } from "../agents/neural/layers_model.ts";
import { integer, integers, oneOf } from "../boards/setting_kinds.ts";
import type { SettingKind } from "../engine/setting.ts";
import { MAX_STEPS } from "../replays/replay.ts";
import { numberIn } from "../support/numbers.ts";

export type Method = "ppo" | "imitate";

/** One number or choice that shapes training. Its flag is its name in kebab case. */
export interface Hyperparameter<T> {
  readonly default: T;
  readonly kind: SettingKind<T>;
  readonly about: string;
  /** What alone uses it: one method, or PPO's built-in reward. */
  readonly usedBy?: Method | "reward";
}

function entry<T>(
  value: NoInfer<T>,
  kind: SettingKind<T>,
  about: string,
  usedBy?: Hyperparameter<T>["usedBy"],
): Hyperparameter<T> {
  return { default: value, kind, about, usedBy };
}

function real(min: number, max: number): SettingKind<number> {
  return { range: `${min} to ${max}`, parse: (input) => numberIn(input, min, max) };
}

const share = real(0, 1);
const points = real(-1e6, 1e6);

/** Every hyperparameter. A board's preset may override a default. */
// deno-fmt-ignore
export const HYPERPARAMETERS = {
  method: entry("ppo", oneOf<Method>("ppo", "imitate"), "learn from rewards (ppo), or from a teacher (imitate)"),
  hidden: entry([64, 64], integers(MAX_HIDDEN_LAYERS, 1, MAX_UNITS), "units in each hidden layer"),

  games: entry(256, integer(1, 16_384), "games played side by side"),
  horizon: entry(32, integer(1, 4096), "steps of each game between updates"),
  minibatch: entry(1024, integer(1, 1_048_576), "steps in one gradient"),
  epochs: entry(1, integer(1, 100), "passes over each rollout"),
  shards: entry(4, integer(1, 256), "fixed parts of the work, and so the most workers that help"),
  stall: entry(512, integer(0, MAX_STEPS), "steps without food that cut a training game off"),
  lateStarts: entry(0.5, share, "share of games that begin from a late position of the agent's own"),
  lateLength: entry(0.8, share, "share of the winning length from which a position is late"),
  latePool: entry(512, integer(1, 16_384), "late positions kept"),

  learningRate: entry(0.006, real(0, 1e30), "Adam's rate at the start"),
  learningRateEnd: entry(0.02, share, "share of that rate that is left at the end"),
  adamBeta1: entry(0.9, real(0, 0.9999), "Adam's memory for the gradient"),
  adamBeta2: entry(0.99, real(0, 0.999999), "Adam's memory for its square"),
  maxGradientNorm: entry(0.5, real(1e-6, 1e30), "longer gradients are shortened to this"),

  gamma: entry(0.97, real(0, 0.999999), "discount at the start", "ppo"),
  finalGamma: entry(0.998, real(0, 0.999999), "discount after its ramp", "ppo"),
  gammaRamp: entry(0.3, share, "share of the run over which the discount moves", "ppo"),
  lambda: entry(0.95, share, "how far advantages look ahead", "ppo"),
  clip: entry(0.2, real(0, 10), "how far one rollout may move a probability", "ppo"),
  maxRatio: entry(4, real(1, 1e6), "probability ratio past which a step is ignored", "ppo"),
  entropy: entry(0.02, real(0, 10), "bonus for staying undecided, at the start", "ppo"),
  finalEntropy: entry(0.003, real(0, 10), "that bonus at the end", "ppo"),
  valueWeight: entry(0.25, real(0, 1000), "weight of the value loss", "ppo"),
  valueScale: entry(5, real(1e-3, 1e6), "reward that a value output of 1 stands for", "ppo"),

  foodReward: entry(1, points, "for eating", "reward"),
  winReward: entry(3, points, "for winning, on top of that", "reward"),
  deathReward: entry(-6, points, "for crashing", "reward"),
  stallReward: entry(-6, points, "for being cut off", "reward"),
  stepReward: entry(0, points, "for any other step", "reward"),
  approachReward: entry(0.025, points, "for a step towards the food, and its opposite for one away", "reward"),
  regionPenalty: entry(0.04, points, "each step, for each free region after the first", "reward"),
  regionRamp: entry(0.7, share, "share of the run over which that penalty grows", "reward"),
  lanePenalty: entry(0, points, "for a step against a plan of two-lane streets", "reward"),
  laneChangePenalty: entry(0, points, "for changing to the other side of such streets", "reward"),
  laneChangeFrom: entry(0.08, share, "share of the winning length from which that counts", "reward"),

  teacher: entry("cycle", oneOf(...SCRIPTED_NAMES), "the scripted agent to imitate", "imitate"),
  teacherRamp: entry(0.6, share, "share of the run over which the learner takes over the moves", "imitate"),
  memory: entry(16_384, integer(1, 1_048_576), "earlier labelled steps that are kept to learn from", "imitate"),

  validations: entry(12, integer(1, 1000), "times that the model is scored on validation seeds"),
  validationGames: entry(96, integer(1, 16_384), "games each time"),
  testGames: entry(500, integer(1, 1_000_000), "held-out games at the end"),
};

/** A value for every hyperparameter. */
export type Hyperparameters = {
  readonly [Name in keyof typeof HYPERPARAMETERS]: typeof HYPERPARAMETERS[Name]["default"];
};

export const HYPERPARAMETER_NAMES = Object.keys(
  HYPERPARAMETERS,
) as readonly (keyof Hyperparameters)[];
