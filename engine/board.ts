import type { Controls } from "./controls.ts";
import type { Firmware, Panel } from "./firmware.ts";
import type { Game } from "./game.ts";
import type { Cell, Grid, Point } from "./grid.ts";
import type { Grade, Settings, SettingSpecs } from "./setting.ts";

/** Something that we hold true of a board and that no setting changes. */
export interface Fact {
  readonly grade: Grade;
  readonly text: string;
}

/** What a policy on the real chip has to fit into. */
export interface Memory {
  readonly flashBytes: number;
  readonly ramBytes: number;
}

/** The settings that every board has. */
export type CommonSettings = {
  readonly food: string;
  readonly width: number;
  readonly height: number;
  readonly wraps: boolean;
  readonly winLength: number;
  readonly start: Point;
  readonly startLength: number;
  readonly speeds: readonly number[];
  readonly earliestStartMs: number;
  readonly latestStartMs: number;
};

/** The description of a firmware and its hardware. It holds no state: games do. */
export interface Board<S extends CommonSettings = CommonSettings & Settings> {
  readonly name: string;
  readonly chip: string;
  readonly display: string;
  /** Rises whenever the same seed and presses would give another game. */
  readonly rulesVersion: number;
  readonly memory: Memory;
  readonly controls: Controls;
  readonly settings: SettingSpecs<S>;
  readonly facts: readonly Fact[];
  /** Whether its own food rule allows so few games that training meets a benchmark's. */
  readonly hasFewGames?: boolean;
  /** The walls inside the grid, on a board that can have any. */
  walls?(settings: S): Point[];
  /** A headless game, to be `reset` before it is played. */
  createGame(setup: Setup<S>): Game;
  /** What the display module looks like. */
  panel(settings: S): Panel;
  /** The whole firmware, on its first screen, with its menus set as `setup` says. */
  powerOn(setup: Setup<S>): Firmware<S>;
}

/** A board with a checked value for every setting: all that a game needs besides its seed. */
export interface Setup<S extends CommonSettings = CommonSettings & Settings> {
  readonly board: Board<S>;
  readonly settings: S;
  readonly grid: Grid;
  /** The setting, or the whole grid if that is less. */
  readonly winLength: number;
  /** The snake at the start, head first. */
  readonly startCells: readonly Cell[];
  /** A headless game, ready for its first step. */
  newGame(seed?: number): Game;
  /** The same board with some settings changed, and checked. */
  with(changes: Settings): Setup<S>;
}

/** A setup as plain data, for files and workers. */
export interface SetupData {
  readonly board: string;
  readonly settings: Settings;
}
