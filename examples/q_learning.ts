// A tabular Q-learner on snakerig's environment. See docs/environment.md.
//   deno run -E examples/q_learning.ts
//   deno task bench --board hi3861 --games 200 --agent ./examples/q_learning.ts --agent greedy
import {
  type Action,
  ACTIONS,
  type Agent,
  type Encoder,
  Environment,
  Random,
  type Reward,
  setUp,
  turned,
  type View,
} from "@snakerig/snakerig";

const [GAMES, ROUNDS, STEPS_IN_A_ROUND] = [64, 8, 1500];
const DISCOUNT = 0.95;

/** One of 6 x 6 x 6 states: for each action, the room that way and whether food comes closer. */
function stateOf({ grid, snake, food }: View): number {
  let state = 0;
  for (const action of ACTIONS) {
    const heading = turned(snake.heading, action);
    const next = grid.neighbour(snake.head, heading);
    const isSafe = snake.canEnter(next);
    const hasExit = isSafe &&
      ACTIONS.some((then) => snake.canEnter(grid.neighbour(next, turned(heading, then))));
    const isCloser = isSafe && grid.distance(next, food) < grid.distance(snake.head, food);
    state = 6 * state + 2 * (Number(isSafe) + Number(hasExit)) + Number(isCloser);
  }
  return state;
}

const encoder: Encoder = {
  name: "table",
  version: 1,
  size: 1,
  encode: (position, out) => out[0] = stateOf(position),
};

const reward: Reward = ({ ate, outcome, approach }) =>
  outcome === "wall" || outcome === "self" ? -2 : ate ? 1 : 0.05 * approach;

const q = Array.from({ length: 6 * 6 * 6 }, () => [0, 0, 0]);
const best = (state: number) => q[state].indexOf(Math.max(...q[state])) as Action;

const environment = new Environment(setUp("hi3861"), { games: GAMES, seed: 1, encoder, reward });
const random = new Random(1);
let batch = environment.reset();

for (let round = 0; round < ROUNDS; round++) {
  const [exploring, rate] = [1 / (1 << 2 * round), 0.1 / (1 << round)];
  let [games, foods] = [0, 0];
  for (let step = 0; step < STEPS_IN_A_ROUND; step++) {
    const states = batch.observations;
    const actions = states.map((state) =>
      random.fraction() < exploring ? random.below(3) : best(state)
    );
    batch = environment.step(actions);
    states.forEach((state, slot) => {
      // A game that was only cut off has a future, which starts from its final observation.
      const next = (batch.truncated[slot] ? batch.finalObservations : batch.observations)[slot];
      const future = batch.terminated[slot] ? 0 : DISCOUNT * q[next][best(next)];
      q[state][actions[slot]] += rate * (batch.rewards[slot] + future - q[state][actions[slot]]);
    });
    for (const { score } of batch.episodes) [games, foods] = [games + 1, foods + score];
  }
  if (import.meta.main) {
    console.log(`Round ${round + 1}: ${(foods / games).toFixed(1)} foods a game`);
  }
}

/** The table as an agent, to compare with others on the benchmark's games. */
export default { decide: (view) => best(stateOf(view)) } satisfies Agent;
