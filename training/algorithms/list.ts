import type { Method } from "../config/hyperparameters.ts";
import type { Algorithm } from "./algorithm.ts";
import { dqn } from "./dqn.ts";
import { evolution } from "./evolution.ts";
import { dagger } from "./imitation.ts";
import { ppo } from "./ppo.ts";

/** The algorithm behind each `--method`. */
export const ALGORITHMS: Readonly<Record<Method, Algorithm>> = {
  ppo,
  imitate: dagger,
  dqn,
  evolve: evolution,
};
