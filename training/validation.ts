import { observe, throughMirror } from "../agents/neural/encoder.ts";
import { bestAction, OUTPUTS } from "../agents/neural/network.ts";
import { Survey } from "../agents/neural/position.ts";
import { defaultStall, hasStalled } from "../agents/stall.ts";
import { mixSeed, Stream } from "../engine/seeds.ts";
import type { Task } from "./shard.ts";
import { emptyTally, type Tally, tallyGame } from "./tally.ts";
import type { TensorNetwork } from "./tensor_network.ts";

/** Plays these validation games side by side, by a benchmark's rules: greedily and from the start. */
export function validate(task: Task, network: TensorNetwork, indices: readonly number[]): Tally {
  const { setup, encoder, encoder: { size }, seed } = task;
  const stall = defaultStall(setup.grid);
  const survey = new Survey(setup.newGame(), encoder);
  const row = new Float32Array(size);
  const tally = emptyTally();
  let games = indices.map((index) => setup.newGame(mixSeed(Stream.validation, seed, index)));
  let inputs = new Float32Array();
  while (true) {
    games = games.filter((game) => {
      if (game.outcome === null && !hasStalled(game, stall)) return true;
      tallyGame(tally, {
        outcome: game.outcome ?? "stalled",
        length: game.snake.length,
        steps: game.steps,
      });
      return false;
    });
    if (games.length === 0) return tally;
    if (inputs.length !== games.length * size) inputs = new Float32Array(games.length * size);
    const mirrored = games.map((game, slot) => {
      const isMirrored = observe(encoder, survey.look(game), row);
      inputs.set(row, slot * size);
      return isMirrored;
    });
    const outputs = network.predict(inputs);
    games.forEach((game, slot) =>
      game.act(throughMirror(bestAction(outputs, slot * OUTPUTS), mirrored[slot]))
    );
  }
}
