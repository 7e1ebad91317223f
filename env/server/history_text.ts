// A history as one word, so that it fits a request: SEED,STARTED and then ,SEED:ACTIONS for each game.

import type { Action } from "../../engine/direction.ts";
import { MAX_SEED } from "../../engine/seeds.ts";
import { InputError } from "../../support/input_error.ts";
import { integerIn } from "../../support/numbers.ts";
import type { EnvironmentHistory } from "../history.ts";

export function formatHistory({ seed, gamesStarted, games }: EnvironmentHistory): string {
  return [seed, gamesStarted, ...games.map((game) => `${game.seed}:${game.actions.join("")}`)]
    .join();
}

/** Reads the history of a batch of `count` games. */
export function parseHistory(text: string, count: number): EnvironmentHistory {
  const [seed, gamesStarted, ...words] = text.split(",", count + 3);
  const games = words.map((word) => /^(\d+):([012]*)$/.exec(word));
  if (games.length !== count || games.includes(null)) {
    throw new InputError(`restore needs what save gave, in a batch of ${count} games.`);
  }
  return {
    seed: integerIn(seed, 0, MAX_SEED),
    gamesStarted: integerIn(gamesStarted, 0, Number.MAX_SAFE_INTEGER),
    games: games.map((game) => ({
      seed: integerIn(game![1], 0, MAX_SEED),
      actions: Array.from(game![2], (digit) => Number(digit) as Action),
    })),
  };
}
