import { type Action, ACTIONS, turned } from "../../../engine/direction.ts";
import type { View } from "../../../engine/view.ts";

/** A move that survives this step, if there is one. */
export function forage({ grid, snake }: View): Action {
  return ACTIONS.find((action) =>
    snake.canEnter(grid.neighbour(snake.head, turned(snake.heading, action)))
  ) ?? 0;
}
