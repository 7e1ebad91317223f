import type { Setup } from "../engine/board.ts";
import type { Hyperparameters } from "./hyperparameters.ts";

/** What `train` does unless it is told otherwise. */
export interface Preset {
  readonly encoder: string;
  readonly steps: number;
  readonly hyper: Partial<Hyperparameters>;
}

/** A walled grid that has to be filled, as on hi3861. */
const CROWDED: Preset = { encoder: "lanes", steps: 20_000_000, hyper: {} };

/** A grid that is won long before it is full, as on at89c51. */
const ROOMY: Preset = {
  encoder: "lanes",
  steps: 10_000_000,
  hyper: { deathReward: -20, winReward: 10 },
};

/** A grid that wraps and has to be filled, as on pico. */
const TORUS: Preset = {
  encoder: "seams",
  steps: 20_000_000,
  hyper: { lanePenalty: 0.2, validations: 8, validationGames: 32, testGames: 100 },
};

/** The preset that suits the kind of game, whichever board it is on. */
export function presetFor({ grid, winLength }: Setup): Preset {
  if (3 * winLength < grid.openCount && !grid.wraps) return ROOMY;
  return grid.wraps ? TORUS : CROWDED;
}

/** What an encoder needs, on top of the board's preset. */
export const ENCODER_PRESETS: Readonly<Record<string, Partial<Omit<Preset, "encoder">>>> = {
  tiny: {
    steps: 16_000_000,
    hyper: {
      ...{ hidden: [24], games: 512, minibatch: 4096, stall: 256, lateLength: 0.6 },
      ...{ learningRate: 0.03, finalEntropy: 0.001, finalGamma: 0.99, valueScale: 20 },
      ...{ deathReward: -60, stallReward: -30, winReward: 0, regionPenalty: 0 },
      validationGames: 512,
    },
  },
};

/** A model that already plays skips the ramps, and takes smaller steps so as not to forget. */
export const GOING_ON: Partial<Hyperparameters> = {
  learningRate: 0.001,
  entropy: 0.005,
  gammaRamp: 0,
  regionRamp: 0,
  teacherRamp: 0,
};
