import type { CommonSettings, Setup } from "./board.ts";
import { Clock } from "./clock.ts";
import type { Button, Controls } from "./controls.ts";
import { type Action, Direction } from "./direction.ts";
import { type Cell, type Grid, NO_CELL } from "./grid.ts";
import type { Outcome } from "./outcome.ts";
import { Random } from "./random.ts";
import { Snake } from "./snake.ts";
import { GameView, type View } from "./view.ts";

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
  readonly chance: number;
  readonly foodReadsUs: readonly number[];
  /** Whatever else the board's firmware remembers. */
  readonly registers: readonly number[];
}

/**
 * One game on one board: a pure function of the setup, the seed and the presses.
 *
 * This class holds the parts that all firmwares share. Each board spells out its own order of work
 * in `begin` and `move`.
 *
 * Here and in the parts, a field that the constructor fills is `declare`d. Otherwise it would
 * first hold `undefined`, and V8 would check its type on every read.
 */
export abstract class Game<S extends CommonSettings = CommonSettings> implements View {
  declare readonly setup: Setup<S>;
  declare readonly grid: Grid;
  declare readonly snake: Snake;
  declare readonly controls: Controls;
  declare readonly winLength: number;
  /** What an agent is shown. */
  declare readonly view: View;
  food: Cell = NO_CELL;
  steps = 0;
  score = 0;
  stepsSinceFood = 0;
  /** The firmware's own number for its speed. */
  level = 0;
  /** Null while the game goes on. */
  outcome: Outcome | null = null;
  /** The clock at the moment of starting. */
  startUs = 0;
  /** The clock when the last move began. */
  moveUs = 0;
  /** The clock readings that gave the present food, on a board that places it so. */
  readonly foodReadsUs: number[] = [];

  declare protected readonly settings: S;
  protected readonly clock: Clock = new Clock();
  /** What real life leaves to chance: the moment of starting, and jitter. */
  protected readonly chance: Random = new Random();
  /** The direction of the next move. */
  protected pending: Direction = Direction.right;

  constructor(setup: Setup<S>) {
    this.setup = setup;
    this.settings = setup.settings;
    this.grid = setup.grid;
    this.controls = setup.board.controls;
    this.winLength = setup.winLength;
    this.snake = new Snake(setup.grid);
    this.view = new GameView(this);
  }

  /** Emulated time from the start to the last move. */
  get durationUs(): number {
    return this.moveUs - this.startUs;
  }

  /** Starts a new game. The seed picks the moment of starting, unless a person did. */
  reset(seed: number, startUs?: number): void {
    const { earliestStartMs, latestStartMs } = this.settings;
    this.chance.seed(seed);
    const windowUs = 1000 * (latestStartMs - earliestStartMs);
    const lateByUs = this.chance.fraction() * (windowUs + 1) | 0;
    this.startUs = this.moveUs = startUs ?? 1000 * earliestStartMs + lateByUs;
    this.clock.set(this.startUs);
    this.snake.lay(this.setup.startCells, Direction.right);
    this.pending = Direction.right;
    this.steps = this.score = this.stepsSinceFood = 0;
    this.outcome = null;
    this.begin();
  }

  /** Presses a button before the next move. A press that pauses the game may say for how long. */
  press(button: Button, _pauseUs?: number): void {
    this.pending = this.controls.pendingAfter(button, this.snake.heading, this.pending);
  }

  /** Waits as the firmware would, and makes one move. A game that has ended stays as it is. */
  step(): void {
    if (this.outcome !== null) return;
    this.steps++;
    this.stepsSinceFood++;
    this.move();
  }

  /** Presses whatever carries out an agent's action, and steps. */
  act(action: Action): void {
    this.press(this.controls.buttonFor(this.snake.heading, action));
    this.step();
  }

  /** This moment, for `restore`. */
  save(): GameState {
    const { pending, food, steps, score, stepsSinceFood, level, outcome, startUs, moveUs } = this;
    return {
      ...{ pending, food, steps, score, stepsSinceFood, level, outcome, startUs, moveUs },
      cells: this.snake.cells(),
      heading: this.snake.heading,
      nowUs: this.clock.nowUs,
      chance: this.chance.state,
      foodReadsUs: [...this.foodReadsUs],
      registers: this.saveRegisters(),
    };
  }

  /** Goes to a moment that was saved from a game with the same setup. */
  restore(state: GameState): void {
    const { cells, heading, nowUs, chance, foodReadsUs, registers, ...counters } = state;
    Object.assign(this, counters);
    this.snake.lay(cells, heading);
    this.clock.set(nowUs);
    this.chance.state = chance;
    this.foodReadsUs.splice(0, Infinity, ...foodReadsUs);
    this.restoreRegisters(registers);
  }

  /** An independent, headless game at this same moment. */
  clone(): Game {
    const twin = this.setup.board.createGame(this.setup);
    twin.restore(this.save());
    return twin;
  }

  /** What a trace's first line says of this board alone. */
  startDetails(): Record<string, number> {
    return {};
  }

  /** The firmware's work from the start of a game to its first wait. */
  protected abstract begin(): void;

  /** The firmware's work from one wait, that wait included, up to the next. */
  protected abstract move(): void;

  /** A free cell by the board's own rule, or `NO_CELL` if the firmware would look for ever. */
  protected abstract findFoodCell(): Cell;

  protected saveRegisters(): number[] {
    return [];
  }

  protected restoreRegisters(_registers: readonly number[]): void {}

  /** Marks the time, takes the pending direction, and returns the cell ahead. */
  protected turnAndLook(): Cell {
    this.moveUs = this.clock.nowUs;
    this.snake.heading = this.pending;
    return this.grid.neighbour(this.snake.head, this.pending);
  }

  protected crashInto(cell: Cell): void {
    this.outcome = this.grid.isWall(cell) ? "wall" : "self";
  }

  /** Grows into the food's cell, which may win the game. */
  protected eat(): void {
    this.snake.growTo(this.food);
    this.food = NO_CELL;
    this.score++;
    this.stepsSinceFood = 0;
    if (this.snake.length === this.winLength) this.outcome = "won";
  }

  protected placeFood(): void {
    this.food = this.nextFoodCell();
    if (this.food === NO_CELL) this.outcome = "hung";
  }

  /** Where the `food` setting puts the next food. Some cell must be free. */
  protected nextFoodCell(): Cell {
    if (this.settings.food !== "uniform") return this.findFoodCell();
    // The generator goes through all 32-bit values, so it comes to every cell.
    let cell: Cell;
    do cell = this.chance.below(this.grid.cellCount); while (!this.snake.isFree(cell));
    return cell;
  }
}
