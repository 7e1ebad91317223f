import assert from "node:assert/strict";
import { ArmRand } from "../../boards/pico/arm_rand.ts";
import { setUp } from "../../boards/setup.ts";
import { gapBefore, traceAgent, traceKeys } from "./helpers.ts";

Deno.test("Arm's rand() gives its known first numbers for seed 1", () => {
  const library = new ArmRand();
  library.srand(1);
  assert.deepEqual([1, 2, 3].map(() => library.rand()), [1447534768, 1904222667, 1603566409]);
});

Deno.test("pico's food is rand() % 21 and rand() % 15, again until the cell is free", async () => {
  const trace = await traceAgent("pico", "greedy", { map: 2 });
  assert.equal(trace[0].randSeed, trace[0].timeUs);
  const library = new ArmRand();
  library.srand(trace[0].randSeed);
  const placings = trace.filter((line, step) => step === 0 || line.score > trace[step - 1].score);
  assert.ok(placings.length > 3);
  for (const { snake, food } of placings) {
    const taken = [...snake, ...trace[0].walls].map(String);
    let cell;
    do cell = [library.rand() % 21, library.rand() % 15]; while (taken.includes(String(cell)));
    assert.deepEqual(food, cell);
  }
});

Deno.test("on pico a key along the heading cancels a pending turn", () => {
  const headingAfter = (keys) => traceKeys("pico", `1 ${keys}`)[1].heading;
  assert.equal(headingAfter("up left"), "right");
  assert.equal(headingAfter("up right"), "right");
  assert.equal(headingAfter("up down"), "down");
  assert.equal(headingAfter("up a"), "up");
});

Deno.test("on pico b quits, as a step that leaves the snake where it was", () => {
  const trace = traceKeys("pico", "3 b");
  assert.deepEqual([trace.length, trace[3].outcome], [4, "quit"]);
  assert.deepEqual(trace[3].snake, trace[2].snake);
});

Deno.test("pico's edges wrap", () => {
  const trace = traceKeys("pico", "1 up\n3 left");
  assert.deepEqual(trace.slice(0, 6).map((line) => line.snake[0].join()), [
    "2,1",
    "2,0",
    "2,14",
    "1,14",
    "0,14",
    "20,14",
  ]);
});

Deno.test("pico waits its level's time after redrawing the whole snake", async () => {
  const table = [300, 260, 225, 190, 160, 130, 105, 80];
  const trace = await traceAgent("pico", "cycle", { winLength: 90 });
  for (let step = 2; step < trace.length; step++) {
    const { score, level, snake } = trace[step - 1];
    assert.equal(level, Math.min(7, Math.floor(score / 10)));
    if (score > trace[step - 2].score) continue;
    // The erased tail is one cell more.
    assert.equal(gapBefore(trace, step), 1000 * table[level] + 140 * (snake.length + 1));
  }
});

Deno.test("pico's five maps differ, grow in walls, and leave the start and the cell ahead free", () => {
  const setups = [0, 1, 2, 3, 4].map((map) => setUp("pico", { map }));
  setups.forEach(({ grid, winLength }, map) => {
    assert.ok(
      map === 0 ? grid.walls.length === 0 : grid.walls.length > setups[map - 1].grid.walls.length,
    );
    assert.equal(winLength, 315 - grid.walls.length);
    for (const x of [1, 2, 3]) assert.ok(!grid.isWall(grid.cell(x, 1)));
  });
});
