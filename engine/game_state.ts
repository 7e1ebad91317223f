import type { Direction } from "./direction.ts";
import type { Cell } from "./grid.ts";
import type { Outcome } from "./outcome.ts";
import type { Settings } from "./setting.ts";

/** A whole game at one moment, clock and generators included, as data that survives JSON. */
export interface GameState {
  readonly cells: readonly Cell[];
  readonly heading: Direction;
  readonly pending: Direction;
  readonly food: Cell;
  readonly steps: number;
  readonly score: number;
  readonly stepsSinceFood: number;
  readonly level: number;
  readonly outcome: Outcome | null;
  readonly startUs: number;
  readonly moveUs: number;
  readonly nowUs: number;
  /** The state of the generator behind the moment of starting, jitter and uniform food. */
  readonly chance: number;
  readonly foodReadsUs: readonly number[];
  /** Whatever else the board's firmware remembers. */
  readonly registers: readonly number[];
  /** The game's own settings, where its setup has variants. */
  readonly variant?: Settings;
  /** On a real firmware: the machine, and all that has been read off its display. */
  readonly machine?: unknown;
}
