import { type Action, actionTowards } from "../../engine/direction.ts";
import type { Grid } from "../../engine/grid.ts";
import type { SnakeView } from "../../engine/snake.ts";
import type { View } from "../../engine/view.ts";
import type { Agent } from "../agent.ts";
import type { Cover } from "./cycles/cover.ts";
import { firstCycles } from "./cycles/first_cycle.ts";
import { forage } from "./cycles/forager.ts";

/** Goes round one Hamiltonian cycle for the whole game: slow, and sure to win. */
export function cycleAgent(grid: Grid, warn: (message: string) => void): Agent {
  const firstCycle = firstCycles(grid, warn);
  let cycle: Cover | null = null;
  let successors: Int16Array = new Int16Array();
  return {
    start({ snake }: View): void {
      cycle = firstCycle(snake);
      if (cycle) successors = successorsOn(cycle, snake);
    },
    decide(view: View): Action {
      if (cycle === null) return forage(view);
      const { snake, food } = view;
      const next = cycle.track.cellFor(successors[snake.head], food);
      // Only a start that lies on no cycle puts the body in the way, and not for long.
      if (!snake.canEnter(next) || next === snake.cellAt(1)) return forage(view);
      return actionTowards(snake.heading, grid.directionTo(snake.head, next));
    },
  };
}

/** For each cell, the next place on the cycle, going round the way that the snake faces. */
function successorsOn(cycle: Cover, snake: SnakeView): Int16Array {
  const { track } = cycle;
  const successors = new Int16Array(track.grid.cellCount);
  let [previous, cell] = [track.placeOf(snake.cellAt(1)), track.placeOf(snake.head)];
  for (let moves = 0; moves < track.cells.length; moves++) {
    [previous, cell] = [cell, successors[cell] = cycle.after(previous, cell)];
  }
  return successors.map((_, cell) => successors[track.placeOf(cell)]);
}
