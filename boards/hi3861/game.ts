import type { Setup } from "../../engine/board.ts";
import { Game } from "../../engine/game.ts";
import { type Cell, NO_CELL } from "../../engine/grid.ts";
import { speedAt } from "../common_settings.ts";
import type { Hi3861Settings } from "./settings.ts";

/** The kernel ticks at 100 Hz. */
const TICK_US = 10_000;

/** What the game draws with. */
export interface Hi3861Screen {
  clear(): void;
  /** The article's `Bar`: lights or darkens one block. */
  bar(cell: Cell, lit: boolean): void;
}

/** The Hi3861 firmware's game: a task that sleeps, moves and redraws two blocks. */
export class Hi3861Game extends Game<Hi3861Settings> {
  readonly #screen: Hi3861Screen | undefined;
  readonly #sleepTicks: number;

  constructor(setup: Setup<Hi3861Settings>, screen?: Hi3861Screen) {
    super(setup);
    const { speeds, difficulty } = setup.settings;
    this.#screen = screen;
    this.#sleepTicks = Math.ceil(1000 * speedAt(speeds, difficulty - 1) / TICK_US);
    this.level = difficulty;
  }

  protected begin(): void {
    this.placeFood();
    this.clock.advance(this.settings.clearUs);
    this.#screen?.clear();
    for (let segment = 0; segment < this.snake.length; segment++) {
      this.#bar(this.snake.cellAt(segment), true);
    }
    if (this.food !== NO_CELL) this.#bar(this.food, true);
  }

  protected move(): void {
    this.#sleep();
    const next = this.turnAndLook();
    if (!this.snake.canEnter(next)) return this.crashInto(next);
    if (next === this.food) return this.#grow();
    // Erasing comes first, so a head that takes the tail's cell stays lit.
    this.#bar(this.snake.tail, false);
    this.slideTo(next);
    this.#bar(next, true);
  }

  protected findFoodCell(): Cell {
    const { grid, clock, settings } = this;
    clock.advance(settings.foodReadUs);
    // Either rule repeats after `cellCount` microseconds, so as many tries show all that it can do.
    for (let tries = 0; tries < grid.cellCount; tries++) {
      const cell = settings.food === "per-axis"
        ? grid.cell(clock.modulo(grid.width), clock.modulo(grid.height))
        : clock.modulo(grid.cellCount);
      this.foodReadsUs[0] = clock.nowUs;
      if (this.snake.isFree(cell)) return cell;
      clock.advance(settings.foodRetryUs);
    }
    return NO_CELL;
  }

  /** A sleep ends on a tick boundary, which swallows the time spent drawing. */
  #sleep(): void {
    const jitterUs = this.chance.below(this.settings.jitterUs + 1);
    this.clock.advance(this.#sleepTicks * TICK_US - this.clock.modulo(TICK_US) + jitterUs);
  }

  #grow(): void {
    this.eat();
    if (this.outcome === null) this.placeFood();
    this.#bar(this.snake.head, true);
    if (this.food !== NO_CELL) this.#bar(this.food, true);
  }

  #bar(cell: Cell, lit: boolean): void {
    this.clock.advance(this.settings.blockUs);
    this.#screen?.bar(cell, lit);
  }
}
