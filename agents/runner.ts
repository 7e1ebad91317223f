import type { Setup } from "../engine/board.ts";
import type { Action } from "../engine/direction.ts";
import type { Game } from "../engine/game.ts";
import type { Outcome } from "../engine/outcome.ts";
import { mixSeed, Stream } from "../engine/seeds.ts";
import { Recorder } from "../replays/recorder.ts";
import type { Replay } from "../replays/replay.ts";
import { InputError, quoted } from "../support/input_error.ts";
import type { Agent } from "./agent.ts";
import { defaultStall, hasStalled } from "./stall.ts";

/** Which games a runner plays, and when it gives one up. */
export interface RunOptions {
  /** The run's seed. Default 1. */
  readonly seed?: number;
  /** Steps without food that end a game as `stalled`; 0 for never. Default 4 times the cells. */
  readonly stall?: number;
  /** Default: the benchmark's games. */
  readonly stream?: Stream;
  /** Told of what an agent threw, when that ends a game as a `fault`. */
  readonly onFault?: (error: unknown) => void;
}

/**
 * Plays an agent's games. Game `index` is the same game as in `bench` and `play --game`.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { setUp } from "../boards/setup.ts";
 * const runner = new Runner(setUp("hi3861"), { decide: () => 0 });
 * assert.equal(runner.play(0), "wall");
 * assert.equal(runner.game.steps, 12);
 * ```
 */
export class Runner {
  /** The game that was played last. The next one reuses it. */
  readonly game: Game;
  readonly #agent: Agent;
  readonly #seed: number;
  readonly #stall: number;
  readonly #stream: Stream;
  readonly #onFault: RunOptions["onFault"];

  constructor(setup: Setup, agent: Agent, options: RunOptions = {}) {
    this.game = setup.newGame();
    this.#agent = agent;
    this.#seed = options.seed ?? 1;
    this.#stall = options.stall ?? defaultStall(setup.grid);
    this.#stream = options.stream ?? Stream.benchmark;
    this.#onFault = options.onFault;
  }

  /** Plays game `index` to its end. */
  play(index: number): Outcome {
    this.game.reset(mixSeed(this.#stream, this.#seed, index));
    return this.#playOut(index, this.game);
  }

  /** Plays game `index` to its end, and keeps it as a replay. */
  record(index: number, player: string): Replay {
    const recorder = new Recorder(this.game, mixSeed(this.#stream, this.#seed, index));
    return recorder.finish(player, this.#playOut(index, recorder));
  }

  #playOut(index: number, hands: { act(action: Action): void }): Outcome {
    const { game, game: { view } } = this;
    const agent = this.#agent;
    let outcome: Outcome;
    try {
      agent.start?.(view, mixSeed(Stream.agent, this.#seed, index), index);
      while (game.outcome === null && !hasStalled(game, this.#stall)) {
        hands.act(checkedAction(agent.decide(view)));
      }
      outcome = game.outcome ?? "stalled";
    } catch (error) {
      this.#report(error);
      outcome = "fault";
    }
    try {
      agent.end?.(view, outcome);
    } catch (error) {
      this.#report(error); // The game is over, so its outcome stands.
    }
    return outcome;
  }

  #report(error: unknown): void {
    // An agent that cannot play at all is bad input, not a result.
    if (error instanceof InputError) throw error;
    this.#onFault?.(error);
  }
}

function checkedAction(answer: Action): Action {
  if (answer >>> 0 === answer && answer <= 2) return answer;
  throw new TypeError(`the agent answered ${quoted(answer)}, which is no Action`);
}
