import { type Encoder, observe, throughMirror } from "../agents/neural/encoder.ts";
import { builtInEncoder, checkDescribes } from "../agents/neural/encoder_source.ts";
import { Survey } from "../agents/neural/position.ts";
import { defaultStall, hasStalled } from "../agents/stall.ts";
import type { Setup } from "../engine/board.ts";
import type { Action } from "../engine/direction.ts";
import type { Game, GameState } from "../engine/game.ts";
import type { Outcome } from "../engine/outcome.ts";
import { MAX_SEED, mixSeed, Stream } from "../engine/seeds.ts";
import { Recorder } from "../replays/recorder.ts";
import { MAX_STEPS, type Replay } from "../replays/replay.ts";
import { choose } from "../support/choices.ts";
import { InputError, quoted, within } from "../support/input_error.ts";
import { grouped, integerIn } from "../support/numbers.ts";
import { plainReward, type Reward, type Transition } from "./rewards.ts";

/** The most games in one batch. */
export const MAX_GAMES = 65_536;
/** The most numbers in the observations of one batch: 256 MB. */
const MAX_NUMBERS = 64_000_000;

/** When a game that has ended gives way to the next, in Gymnasium's terms. */
export const AUTORESETS = ["same-step", "next-step"] as const;
/** One of `AUTORESETS`. */
export type Autoreset = typeof AUTORESETS[number];

/** What an `Environment` plays, shows and pays. */
export interface EnvironmentOptions {
  /** How many games run side by side. Default 1. */
  readonly games?: number;
  /** Default 1. The games come from the training stream, so no benchmark's seed is among them. */
  readonly seed?: number;
  /** Default: the built-in `window` encoder. With one that mirrors, actions are mirrored too. */
  readonly encoder?: Encoder;
  /** Default: 1 for a food and -1 for a crash. */
  readonly reward?: Reward;
  /** Steps without food that cut a game off; 0 for never. Default 4 times the cells. */
  readonly stall?: number;
  /**
   * Default `same-step`: the step that ends a game also starts the next. With `next-step` the ended
   * game stays in its slot, whose next step ignores the action, starts a game and pays 0.
   */
  readonly autoreset?: Autoreset;
  /** Keeps each game as a replay, in its `Episode`. */
  readonly record?: boolean;
  /** Makes each game object, such as one that draws. Default: a headless one. */
  readonly newGame?: (slot: number) => Game;
  /** May give a saved position for a new game to begin from. Such a game has no replay. */
  readonly startFrom?: () => GameState | undefined;
}

/** A game that has just ended. */
export interface Episode {
  /** Its place in the batch. */
  readonly slot: number;
  readonly outcome: Outcome;
  readonly steps: number;
  readonly length: number;
  readonly score: number;
  readonly replay?: Replay;
}

/** The result of one step of every game. */
export interface Batch {
  /** A row for each game. With `same-step`, a game that ended shows the start of the next one. */
  readonly observations: Float32Array;
  readonly rewards: Float32Array;
  /** 1 where the board ended the game. */
  readonly terminated: Uint8Array;
  /** 1 where the stall limit cut the game off, though it could have gone on. */
  readonly truncated: Uint8Array;
  /** In the row of a game that ended, its last observation. Other rows mean nothing. */
  readonly finalObservations: Float32Array;
  /** The games that this step ended, in the order of their slots. */
  readonly episodes: Episode[];
}

/** The games in progress, as data that survives JSON. */
export interface EnvironmentState {
  /** Of the games to come. Without it, the environment keeps its own. */
  readonly seed?: number;
  readonly gamesStarted: number;
  readonly games: readonly GameState[];
}

/**
 * Many games that are stepped together and start again by themselves.
 *
 * Each call returns a new `Batch`, which is never touched again, unless you pass one to fill.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { setUp } from "../boards/setup.ts";
 * const environment = new Environment(setUp("hi3861"), { games: 2 });
 * const batch = environment.reset();
 * for (let step = 0; step < 4; step++) environment.step([step === 0 ? 1 : 0, 0], batch);
 * assert.deepEqual([...batch.terminated], [1, 0]);
 * ```
 */
export class Environment {
  /** The games, to look at. */
  readonly games: readonly Game[];
  /** The numbers in one observation. */
  readonly observationSize: number;
  /** What reward functions are told of training's progress, from 0 to 1. */
  progress = 1;
  readonly #options: EnvironmentOptions;
  readonly #encoder: Encoder;
  readonly #reward: Reward;
  readonly #stall: number;
  readonly #restartsAtOnce: boolean;
  readonly #survey: Survey;
  readonly #transition: { -readonly [Key in keyof Transition]: Transition[Key] };
  readonly #row: Float32Array;
  readonly #mirrored: boolean[] = [];
  /** 1 for a slot whose game has ended, and waits for the next step. */
  readonly #waiting: Uint8Array;
  readonly #recorders: (Recorder | undefined)[] = [];
  #seed: number;
  #gamesStarted = 0;

  constructor(setup: Setup, options: EnvironmentOptions = {}) {
    const { games = 1, seed = 1, stall = defaultStall(setup.grid) } = options;
    const { autoreset = "same-step", newGame = () => setup.newGame() } = options;
    const length = within("games", () => integerIn(games, 1, MAX_GAMES));
    this.#options = options;
    this.#encoder = options.encoder ?? builtInEncoder("window");
    checkDescribes(this.#encoder, setup.grid);
    checkRoom(length, this.#encoder.size);
    this.#reward = options.reward ?? plainReward;
    this.#stall = within("stall", () => integerIn(stall, 0, MAX_STEPS));
    this.#seed = checkedSeed(seed);
    this.#restartsAtOnce = choose("autoreset", autoreset, AUTORESETS) === "same-step";
    this.#waiting = new Uint8Array(length);
    this.games = Array.from({ length }, (_, slot) => newGame(slot));
    this.observationSize = this.#encoder.size;
    this.#row = new Float32Array(this.observationSize);
    this.#survey = new Survey(this.games[0].view);
    this.#transition = {
      position: this.#survey,
      outcome: null,
      ate: false,
      approach: 0,
      progress: 1,
    };
  }

  /** Starts a new game in every slot. A seed starts that seed's games from the first. */
  reset(seed?: number): Batch {
    if (seed !== undefined) [this.#seed, this.#gamesStarted] = [checkedSeed(seed), 0];
    this.games.forEach((_, slot) => this.#startGame(slot));
    return this.#firstBatch();
  }

  /** Plays an action in each game. The result goes into `into`, if you give a batch to reuse. */
  step(actions: ArrayLike<number>, into: Batch = this.#emptyBatch()): Batch {
    this.#checkActions(actions);
    if (into.rewards.length !== this.games.length || into.observations.length !== this.#numbers) {
      throw new RangeError("The batch to fill has another size. Use one from this environment.");
    }
    into.episodes.length = 0;
    for (let slot = 0; slot < this.games.length; slot++) {
      if (this.#waiting[slot] === 0) this.#stepGame(slot, actions[slot] as Action, into);
      else {
        into.rewards[slot] = into.terminated[slot] = into.truncated[slot] = 0;
        this.#startGame(slot);
      }
      this.#observe(slot, into.observations);
    }
    return into;
  }

  /** An action on the board as `step` takes it for a slot just now: swapped if that is mirrored. */
  asObserved(slot: number, action: Action): Action {
    return throughMirror(action, this.#mirrored[slot]);
  }

  /** The game in a slot so far, if it is being recorded. One that is not over ends as `quit`. */
  replay(slot: number): Replay | undefined {
    return this.#recorders[slot]?.finish("learner", this.#outcomeOf(this.games[slot]) ?? "quit");
  }

  /** The games in progress, for `restore`. */
  save(): EnvironmentState {
    const games = this.games.map((game) => game.save());
    return { seed: this.#seed, gamesStarted: this.#gamesStarted, games };
  }

  /** Goes on from a saved state, in place of `reset`. Games in progress will have no replay. */
  restore({ seed = this.#seed, gamesStarted, games }: EnvironmentState): Batch {
    if (games.length !== this.games.length) {
      throw new RangeError(`The state holds ${games.length} games, not ${this.games.length}.`);
    }
    [this.#seed, this.#gamesStarted] = [seed, gamesStarted];
    this.#recorders.length = 0;
    this.games.forEach((game, slot) => {
      game.restore(games[slot]);
      this.#waiting[slot] = Number(!this.#restartsAtOnce && this.#outcomeOf(game) !== null);
    });
    return this.#firstBatch();
  }

  get #numbers(): number {
    return this.games.length * this.observationSize;
  }

  #checkActions(actions: ArrayLike<number>): void {
    if (this.#mirrored.length === 0) throw new Error("Call reset before the first step.");
    if (actions.length !== this.games.length) {
      throw new RangeError(`Give ${this.games.length} actions, not ${actions.length}.`);
    }
    for (let slot = 0; slot < actions.length; slot++) {
      if (actions[slot] >>> 0 === actions[slot] && actions[slot] <= 2) continue;
      const shown = typeof actions[slot] === "number" ? actions[slot] : quoted(actions[slot]);
      throw new RangeError(`Action ${slot} is ${shown}. Use 0, 1 or 2.`);
    }
  }

  /** Fills in all of a slot's results but its observation, and leaves the survey on its game. */
  #stepGame(slot: number, action: Action, into: Batch): void {
    const transition = this.#play(slot, action);
    const { outcome } = transition;
    into.rewards[slot] = this.#reward(transition);
    into.truncated[slot] = Number(outcome === "stalled");
    into.terminated[slot] = Number(outcome !== null && outcome !== "stalled");
    if (outcome === null) return;
    this.#observe(slot, into.finalObservations);
    into.episodes.push(this.#episode(slot, outcome));
    if (this.#restartsAtOnce) this.#startGame(slot);
    else this.#waiting[slot] = 1;
  }

  #play(slot: number, action: Action): Transition {
    const game = this.games[slot];
    const { grid, snake, food, score } = game;
    const distance = grid.distance(snake.head, food);
    (this.#recorders[slot] ?? game).act(this.asObserved(slot, action));
    this.#survey.look(game);
    const transition = this.#transition;
    transition.outcome = this.#outcomeOf(game);
    transition.ate = game.score > score;
    transition.approach = distance - grid.distance(snake.head, food);
    transition.progress = this.progress;
    return transition;
  }

  #outcomeOf(game: Game): Outcome | null {
    return game.outcome ?? (hasStalled(game, this.#stall) ? "stalled" : null);
  }

  /** Starts a slot's next game, and turns the survey to it. */
  #startGame(slot: number): void {
    const game = this.games[slot];
    const position = this.#options.startFrom?.();
    this.#recorders[slot] = undefined;
    this.#waiting[slot] = 0;
    if (position) game.restore(position);
    else if (this.#options.record) this.#recorders[slot] = new Recorder(game, this.#nextSeed());
    else game.reset(this.#nextSeed());
    this.#survey.look(game);
  }

  #nextSeed(): number {
    return mixSeed(Stream.training, this.#seed, this.#gamesStarted++);
  }

  #episode(slot: number, outcome: Outcome): Episode {
    const { steps, snake: { length }, score } = this.games[slot];
    const replay = this.replay(slot);
    return { slot, outcome, steps, length, score, ...replay && { replay } };
  }

  /** Encodes what the survey is looking at into a slot's row. */
  #observe(slot: number, rows: Float32Array): void {
    this.#mirrored[slot] = observe(this.#encoder, this.#survey, this.#row);
    rows.set(this.#row, slot * this.observationSize);
  }

  #firstBatch(): Batch {
    const batch = this.#emptyBatch();
    this.games.forEach((game, slot) => {
      this.#survey.look(game);
      this.#observe(slot, batch.observations);
    });
    return batch;
  }

  #emptyBatch(): Batch {
    const count = this.games.length;
    return {
      observations: new Float32Array(this.#numbers),
      rewards: new Float32Array(count),
      terminated: new Uint8Array(count),
      truncated: new Uint8Array(count),
      finalObservations: new Float32Array(this.#numbers),
      episodes: [],
    };
  }
}

function checkedSeed(seed: number): number {
  return within("seed", () => integerIn(seed, 0, MAX_SEED));
}

function checkRoom(games: number, observationSize: number): void {
  const most = Math.floor(MAX_NUMBERS / observationSize);
  if (games <= most) return;
  throw new InputError(
    `${grouped(games)} games of ${grouped(observationSize)} numbers are too much for one batch. ` +
      `Use at most ${grouped(most)} games.`,
  );
}
