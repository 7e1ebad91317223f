import type { Encoder } from "../agents/neural/encoder.ts";
import type { Setup } from "../engine/board.ts";
import type { GameState } from "../engine/game.ts";
import { Random } from "../engine/random.ts";
import { mixSeed, Stream } from "../engine/seeds.ts";
import { type Batch, Environment, type EnvironmentState } from "./environment.ts";
import type { Hyperparameters } from "./hyperparameters.ts";
import type { Reward } from "./rewards.ts";
import { emptyTally, type Tally, tallyGame } from "./tally.ts";

/** What is to be learned, and how. */
export interface Task {
  readonly setup: Setup;
  readonly encoder: Encoder;
  readonly reward: Reward;
  readonly hyper: Hyperparameters;
  readonly seed: number;
}

/** A shard between two iterations. */
export interface ShardState {
  readonly random: number;
  readonly environment: EnvironmentState;
  readonly latePositions: readonly GameState[];
  /** Imitation's labelled steps. */
  readonly lessons: Float32Array;
}

/** Positions are kept just after eating, one late food in this many. */
const LATE_FOODS_FOR_ONE_KEPT = 8;

/** A fixed share of the games, with its own generator, so that it may run on any worker. */
export class Shard {
  readonly index: number;
  readonly random: Random;
  readonly environment: Environment;
  /** The latest step of its games. */
  readonly batch: Batch;
  lessons: Float32Array;
  readonly #task: Task;
  readonly #latePositions: GameState[];
  #tally: Tally = emptyTally();

  constructor(index: number, task: Task, saved?: ShardState) {
    const { setup, encoder, reward, hyper } = task;
    const seed = mixSeed(Stream.learner, task.seed, index + 1);
    this.index = index;
    this.#task = task;
    this.random = new Random(saved?.random ?? seed);
    this.#latePositions = [...saved?.latePositions ?? []];
    this.lessons = saved?.lessons ?? new Float32Array();
    this.environment = new Environment(setup, {
      ...{ seed, encoder, reward, games: hyper.games / hyper.shards, stall: hyper.stall },
      startFrom: () => this.#lateStart(),
    });
    this.batch = saved ? this.environment.restore(saved.environment) : this.environment.reset();
  }

  /** Plays an action in each game, and updates `batch`. */
  step(actions: Uint8Array): void {
    this.environment.step(actions, this.batch);
    for (const episode of this.batch.episodes) tallyGame(this.#tally, episode);
    this.#keepLatePosition();
  }

  /** The games that have ended since the last call. */
  takeTally(): Tally {
    const tally = this.#tally;
    this.#tally = emptyTally();
    return tally;
  }

  /** The numbers from 0 to `count - 1` in a random order. */
  shuffled(count: number): Int32Array {
    const order = new Int32Array(count);
    for (let next = 1; next < count; next++) {
      const place = this.random.below(next + 1);
      order[next] = order[place];
      order[place] = next;
    }
    return order;
  }

  save(): ShardState {
    return {
      random: this.random.state,
      environment: this.environment.save(),
      latePositions: this.#latePositions,
      lessons: this.lessons,
    };
  }

  /** Endgames are the hard part and come last, so some games skip to one. */
  #lateStart(): GameState | undefined {
    const pool = this.#latePositions;
    if (pool.length === 0 || this.random.fraction() >= this.#task.hyper.lateStarts) {
      return undefined;
    }
    return pool[this.random.below(pool.length)];
  }

  #keepLatePosition(): void {
    const { setup, hyper } = this.#task;
    const pool = this.#latePositions;
    const capacity = Math.ceil(hyper.latePool / hyper.shards);
    for (const game of this.environment.games) {
      if (game.snake.length < hyper.lateLength * setup.winLength || game.stepsSinceFood > 0) {
        continue;
      }
      if (this.random.below(LATE_FOODS_FOR_ONE_KEPT) > 0) continue;
      pool[pool.length < capacity ? pool.length : this.random.below(capacity)] = game.save();
    }
  }
}
