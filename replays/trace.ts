import { DIRECTION_NAMES } from "../engine/direction.ts";
import { NO_CELL, type Point } from "../engine/grid.ts";
import type { Outcome } from "../engine/outcome.ts";
import { Playback } from "./playback.ts";
import type { Replay } from "./replay.ts";

/** One step of a game. Step 0, the start, also describes the board. */
export interface TraceLine {
  readonly step: number;
  /** The clock when the move began. */
  readonly timeUs: number;
  readonly presses: readonly string[];
  /** Head first, after the move. */
  readonly snake: readonly Point[];
  readonly heading: string;
  readonly food: Point | null;
  /** On a step that placed food by the clock, the readings that gave its cell. */
  readonly foodReadsUs?: readonly number[];
  readonly score: number;
  readonly level: number;
  readonly outcome: Outcome | null;
}

/** Every step of a replay, from step 0. */
export function* traceReplay(replay: Replay): Generator<TraceLine> {
  const playback = new Playback(replay);
  const { board, grid: { width, height, wraps, walls }, winLength } = replay.setup;
  const field = { board: board.name, width, height, wraps, walls, winLength };
  yield { ...traceLine(playback), ...field, ...playback.game.startDetails() };
  while (playback.step()) yield traceLine(playback);
}

function traceLine({ game, presses, outcome }: Playback): TraceLine {
  const { grid, snake, food, foodReadsUs } = game;
  const isPlacedByClock = game.stepsSinceFood === 0 && food !== NO_CELL && foodReadsUs.length > 0;
  return {
    step: game.steps,
    timeUs: game.moveUs,
    presses: presses.map((press) => press.button),
    snake: snake.cells().map((cell) => grid.point(cell)),
    heading: DIRECTION_NAMES[snake.heading],
    food: food === NO_CELL ? null : grid.point(food),
    ...isPlacedByClock && { foodReadsUs: [...foodReadsUs] },
    score: game.score,
    level: game.level,
    outcome,
  };
}
