// Heads for the food, but never into a space that is too small for the snake.
//
//   deno task bench --agent ./examples/agent.ts --agent greedy
import { ACTIONS, type Agent, Direction, Random, turned, type View } from "@snakerig/snakerig";

const random = new Random();

/** The cells that can be reached from `first`, counted up to the snake's length. */
function roomAt(first: number, { grid, snake }: View): number {
  const reached = new Set([first]);
  for (const cell of reached) {
    if (reached.size >= snake.length) return snake.length;
    for (const direction of Object.values(Direction)) {
      const next = grid.neighbour(cell, direction);
      if (snake.isFree(next)) reached.add(next);
    }
  }
  return reached.size;
}

export default {
  // Chance that comes from agentSeed gives the same results with any number of workers.
  start: (_view, agentSeed) => random.seed(agentSeed),

  decide(view) {
    const { grid, snake, food } = view;
    const scores = ACTIONS.map((action) => {
      const next = grid.neighbour(snake.head, turned(snake.heading, action));
      if (!snake.canEnter(next)) return -Infinity;
      return 100 * roomAt(next, view) - grid.distance(next, food) + random.fraction();
    });
    return ACTIONS[scores.indexOf(Math.max(...scores))];
  },
} satisfies Agent;
