import type { Agent } from "../../agents/agent.ts";
import { NeverAnswered } from "../../agents/external/failures.ts";
import { Runner } from "../../agents/runner.ts";
import type { Setup } from "../../engine/board.ts";
import { type Outcome, OUTCOMES } from "../../engine/outcome.ts";
import { messageOf } from "../../support/input_error.ts";
import { type Ending, type KeptGame, SAMPLE_GAMES, worstFirst, worstOf } from "../kept_games.ts";
import { Scribe } from "./scribe.ts";
import type { Sheet } from "./sheet.ts";

/** How many of a run's first games are told apart. A 16-bit timer allows no more. */
export const FINGERPRINTED_GAMES = 65_536;

/** A game that an agent spoiled. */
export interface Fault {
  readonly game: number;
  readonly message: string;
  /** Set if the agent had given this worker no valid answer yet. */
  readonly refusal?: { readonly message: string; readonly timedOut: boolean };
}

/** What one agent's part of a batch yields, besides its rows. */
export interface SeatNotes {
  seconds: number;
  readonly samples: KeptGame[];
  /** The games that were among this worker's worst when they ended. */
  readonly worst: KeptGame[];
  firstFault?: Fault;
}

/** One agent in one arena, inside a worker. */
export class Seat {
  readonly #scribe: Scribe;
  readonly #runner: Runner;
  readonly #keepWorst: number;
  #worst: Ending[] = [];
  #notes!: SeatNotes;
  #game = 0;

  constructor(setup: Setup, agent: Agent, run: { seed: number; stall: number; keepWorst: number }) {
    const { seed, stall, keepWorst } = run;
    this.#scribe = new Scribe(agent);
    this.#runner = new Runner(setup, this.#scribe, { seed, stall, onFault: this.#noteFault });
    this.#keepWorst = keepWorst;
  }

  /** Plays `count` games from `first` on, and writes them to the sheet from `firstRow` on. */
  play(first: number, count: number, sheet: Sheet, firstRow: number): SeatNotes {
    const notes = this.#notes = { seconds: 0, samples: [], worst: [] };
    this.#scribe.noting = first < FINGERPRINTED_GAMES || this.#keepWorst > 0;
    const startMs = performance.now();
    for (let done = 0; done < count; done++) this.#playRow(first + done, sheet, firstRow + done);
    notes.seconds = (performance.now() - startMs) / 1000;
    return notes;
  }

  #playRow(index: number, sheet: Sheet, row: number): void {
    const outcome = this.#playGame(index);
    const { steps, durationUs, snake: { length } } = this.#runner.game;
    sheet.outcome[row] = OUTCOMES.indexOf(outcome);
    sheet.length[row] = length;
    sheet.steps[row] = steps;
    sheet.durationUs[row] = durationUs;
    if (!this.#scribe.noting) return;
    sheet.fingerprint[row] = this.#scribe.fingerprint;
    this.#keep({ game: index, outcome, steps, length });
  }

  #playGame(game: number): Outcome {
    this.#game = game;
    try {
      return this.#runner.play(game);
    } catch (error) {
      // Whether the agent ever answers is for the main thread to say: it sees all workers' games.
      if (!(error instanceof NeverAnswered)) throw error;
      const { fault, message, timedOut } = error;
      this.#notes.firstFault ??= { game, message: fault, refusal: { message, timedOut } };
      return "fault";
    }
  }

  readonly #noteFault = (error: unknown): void => {
    this.#notes.firstFault ??= { game: this.#game, message: messageOf(error) };
  };

  #keep(ending: Ending): void {
    const isSample = ending.game < SAMPLE_GAMES;
    const isBad = this.#keepWorst > 0 &&
      (this.#worst.length < this.#keepWorst || worstFirst(ending, this.#worst.at(-1)!) < 0);
    if (!isSample && !isBad) return;
    const kept = { ...ending, actions: this.#scribe.actions(ending.steps) };
    if (isSample) this.#notes.samples.push(kept);
    if (!isBad) return;
    this.#notes.worst.push(kept);
    this.#worst = worstOf([...this.#worst, ending], this.#keepWorst);
  }
}
