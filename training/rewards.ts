import type { Position } from "../agents/neural/position.ts";
import type { Outcome } from "../engine/outcome.ts";
import { hasChangedLanes, keepsToLanes } from "./lanes.ts";

/** One step of one game, as a reward function is told of it. The object is reused. */
export interface Transition {
  /** After the move. A fatal move leaves the snake where it was. */
  readonly position: Position;
  /** Null unless this step ended the game. */
  readonly outcome: Outcome | null;
  readonly ate: boolean;
  /** 1 for a step towards the food, -1 for one away from it, 0 for neither. */
  readonly approach: number;
  /** How far training has come, from 0 to 1, for rewards that follow a schedule. */
  readonly progress: number;
}

/** What a step is worth to a learner. */
export type Reward = (transition: Transition) => number;

/** The terms of the built-in reward. */
export interface RewardWeights {
  readonly foodReward: number;
  readonly winReward: number;
  readonly deathReward: number;
  readonly stallReward: number;
  readonly stepReward: number;
  readonly approachReward: number;
  readonly regionPenalty: number;
  readonly regionRamp: number;
  readonly lanePenalty: number;
  readonly laneChangePenalty: number;
  readonly laneChangeFrom: number;
}

/** 1 for a food, -1 for a crash, and nothing else. */
export function plainReward({ ate, outcome }: Transition): number {
  return outcome === "wall" || outcome === "self" ? -1 : Number(ate);
}

/** The trainer's reward. */
export function shapedReward(weights: RewardWeights): Reward {
  const { foodReward, winReward, deathReward, stallReward, stepReward, approachReward } = weights;
  const { regionPenalty, regionRamp, lanePenalty, laneChangePenalty, laneChangeFrom } = weights;
  return ({ position, outcome, ate, approach, progress }) => {
    if (outcome === "wall" || outcome === "self") return deathReward;
    if (outcome === "stalled") return stallReward;
    if (outcome === "won") return foodReward + winReward;

    const { grid, snake, winLength } = position;
    let gain = stepReward + (ate ? foodReward : approach * approachReward);
    if (lanePenalty !== 0 && !keepsToLanes(grid, snake.cellAt(1), snake.heading)) {
      gain -= lanePenalty;
    }
    const isLong = snake.length >= laneChangeFrom * winLength;
    if (laneChangePenalty !== 0 && isLong && hasChangedLanes(grid, snake)) {
      gain -= laneChangePenalty;
    }
    if (regionPenalty === 0) return gain;
    // Scattered holes are what makes an endgame loop. At full strength from the start, though,
    // this slows learning.
    const strength = progress < regionRamp ? progress / regionRamp : 1;
    return gain - strength * regionPenalty * (position.regions.count - 1);
  };
}
