import { resolveEncoder } from "../agents/neural/encoder_source.ts";
import { setUp } from "../boards/setup.ts";
import { serve } from "../support/worker_pool.ts";
import type { OptimiserState } from "./adam.ts";
import { imitation } from "./imitation.ts";
import { type Iteration, Learner, type Losses, type TimeSplit } from "./learner.ts";
import { type Plan, sizesOf } from "./plan.ts";
import { ppo } from "./ppo.ts";
import { shapedReward } from "./rewards.ts";
import { Shard, type ShardState } from "./shard.ts";
import type { Tally } from "./tally.ts";
import { Team, type TeamSpace } from "./team.ts";
import { liveTensors, startTensorFlow, TensorNetwork } from "./tensor_network.ts";
import { rewardFromCode } from "./user_ideas.ts";
import { validate } from "./validation.ts";

/** Something about one shard. */
export interface FromShard<T> {
  readonly shard: number;
  readonly value: T;
}

let learner: Learner;
let iterate: Iteration;
let sizes: number[];

function eachShard<T>(work: (shard: Shard, place: number) => T): FromShard<T>[] {
  return learner.shards.map((shard, place) => ({ shard: shard.index, value: work(shard, place) }));
}

const services = {
  /** Takes every `workers`th shard from `rank` on. `saved` is empty in a new run. */
  async join(
    plan: Plan,
    space: TeamSpace,
    rank: number,
    optimiser: OptimiserState,
    saved: readonly ShardState[],
  ): Promise<void> {
    await startTensorFlow();
    const { hyper, seed, rewardCode } = plan;
    const setup = setUp(plan.board, plan.settings);
    const encoder = await resolveEncoder(plan.encoder);
    const reward = rewardCode === undefined
      ? shapedReward(hyper)
      : await rewardFromCode(rewardCode);
    const task = { setup, encoder, reward, hyper, seed };
    const shards: Shard[] = [];
    for (let index = rank; index < space.shards; index += space.workers) {
      shards.push(new Shard(index, task, saved[index]));
    }
    sizes = sizesOf(plan);
    learner = new Learner(task, new Team(space), shards, sizes, optimiser);
    iterate = hyper.method === "ppo" ? ppo(learner) : await imitation(learner);
  },

  iterate(progress: number): FromShard<Losses & Tally>[] {
    const losses = iterate(progress);
    return eachShard((shard, place) => ({ ...losses[place], ...shard.takeTally() }));
  },

  /** Plays each shard's part of `count` validation games from `first` on. */
  validate(weights: Float32Array, first: number, count: number): FromShard<Tally>[] {
    const network = new TensorNetwork({ sizes, weights });
    const games = Array.from({ length: count }, (_, place) => first + place);
    const tallies = eachShard(({ index }) =>
      validate(
        learner.task,
        network,
        games.filter((game) => game % learner.task.hyper.shards === index),
      )
    );
    network.dispose();
    return tallies;
  },

  /** Every worker has the same. */
  optimiser: (): OptimiserState => learner.optimiser,

  save: (): FromShard<ShardState>[] => eachShard((shard) => shard.save()),

  vitals: (): TimeSplit & { tensors: number } => ({ ...learner.seconds, tensors: liveTensors() }),
};

export type Services = typeof services;

serve(services);
