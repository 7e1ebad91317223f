import assert from "node:assert/strict";
import { join } from "node:path";
import { Runner, setUp } from "../../mod.ts";
import { ROOT, runProgram } from "../helpers.ts";

Deno.test("the Q-learner starts out eating nothing, and learns to eat", async () => {
  const example = join(ROOT, "examples", "q_learning.ts");
  const { code, stdout, stderr } = await runProgram(Deno.execPath(), ["run", "-E", example]);
  assert.equal(code, 0, stderr);
  const foods = [...stdout.matchAll(/([\d.]+) foods/g)].map((match) => Number(match[1]));
  assert.ok(foods[0] < 1 && foods.at(-1) > 15, stdout);
});

Deno.test("the Q-learner's table plays the benchmark's games, which it never saw", async () => {
  const { default: agent } = await import("../../examples/q_learning.ts");
  const runner = new Runner(setUp("hi3861"), agent);
  let foods = 0;
  for (let game = 0; game < 100; game++) {
    runner.play(game);
    foods += runner.game.score;
  }
  assert.ok(foods / 100 > 15, `${foods / 100} foods a game`);
});
