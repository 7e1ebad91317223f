import { Action, ACTIONS, turned } from "../../engine/direction.ts";
import type { View } from "../../engine/view.ts";
import type { Agent } from "../agent.ts";

/** Takes the safe move that comes closest to the food, and looks no further. */
export function greedyAgent(): Agent {
  return {
    decide({ grid, snake, food }: View): Action {
      let best: Action = Action.straight;
      let bestDistance = Infinity;
      for (const action of ACTIONS) {
        const next = grid.neighbour(snake.head, turned(snake.heading, action));
        if (!snake.canEnter(next) || grid.distance(next, food) >= bestDistance) continue;
        best = action;
        bestDistance = grid.distance(next, food);
      }
      return best;
    },
  };
}
