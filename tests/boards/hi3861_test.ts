import assert from "node:assert/strict";
import { setUp } from "../../boards/setup.ts";
import { gapBefore, traceAgent, traceKeys } from "./helpers.ts";

Deno.test("on hi3861 a turns left, b turns right, and the last press wins", () => {
  const headingAfter = (keys) => traceKeys("hi3861", `1 ${keys}`)[1].heading;
  assert.deepEqual(["a", "b", "a a", "a b", "b a"].map(headingAfter), [
    "up",
    "down",
    "up",
    "down",
    "up",
  ]);
});

Deno.test("hi3861 wakes on a kernel tick, plus jitter", async () => {
  const lateness = (await traceAgent("hi3861", "cycle")).slice(1).map((line) =>
    line.timeUs % 10_000
  );
  assert.deepEqual([Math.min(...lateness), Math.max(...lateness)], [0, 255]);
});

Deno.test("hi3861 keeps one speed for each difficulty", () => {
  [400_000, 250_000, 150_000].forEach((sleepUs, index) => {
    const trace = traceKeys("hi3861", "", { difficulty: index + 1, jitterUs: 0 });
    assert.equal(trace[0].level, index + 1);
    for (let step = 2; step <= 12; step++) assert.equal(gapBefore(trace, step), sleepUs);
  });
});

Deno.test("hi3861's food is the clock modulo the board, tried again every 3 µs", async () => {
  const trace = await traceAgent("hi3861", "cycle");
  const placings = trace.filter((line) => line.foodReadsUs);
  assert.equal(placings.length, 125);
  for (const { timeUs, snake, food, foodReadsUs } of placings) {
    const cellAt = (us) => [us % 16, Math.floor(us / 16) % 8];
    let readUs = timeUs + 64;
    while (snake.map(String).includes(String(cellAt(readUs)))) readUs += 3;
    assert.deepEqual([food, foodReadsUs], [cellAt(readUs), [readUs]]);
  }
});

Deno.test("food=per-axis reaches 16 cells, and hangs once the snake covers them", async () => {
  const trace = await traceAgent("hi3861", "cycle", { food: "per-axis" });
  for (const { food } of trace.slice(0, -1)) assert.equal(food[1], food[0] % 8);
  const { outcome, food, snake } = trace.at(-1);
  assert.deepEqual([outcome, food], ["hung", null]);
  assert.equal(snake.filter(([x, y]) => y === x % 8).length, 16);
});

Deno.test("hi3861 can hang before its first move", () => {
  const game = setUp("hi3861", { foodRetryUs: 128 }).newGame();
  game.reset(1, 128 * 1000 + 3 * 16 + 4 - 64); // Every try gives the head's cell.
  assert.equal(game.outcome, "hung");
});
