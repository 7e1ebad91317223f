import assert from "node:assert/strict";
import { BOARDS } from "../../boards/list.ts";
import { setUp } from "../../boards/setup.ts";
import { Display, writePng } from "../../render/mod.ts";
import { Playback } from "../../replays/playback.ts";
import { Recorder } from "../../replays/recorder.ts";
import { scratch } from "../helpers.ts";
import {
  agentGame,
  dotsOf,
  firstDifference,
  keysGame,
  pictureOf,
  RAW,
  readPng,
  shownSteps,
} from "./helpers.ts";

const WHITE = 0xffffff;

function light(pixels, left, top, width, height) {
  for (let y = top; y < top + height; y++) {
    pixels.fill(WHITE, 128 * y + left, 128 * y + left + width);
  }
}

function coloursOfCell(picture, [x, y]) {
  const colours = new Set();
  for (let dot = 0; dot < 81; dot++) {
    colours.add(picture.at(9 * x + dot % 9, 9 * y + (dot / 9 | 0)));
  }
  colours.delete(0);
  return [...colours];
}

Deno.test("hi3861 lights columns 8x to 8x+6 and rows 8y+1 to 8y+6 of the snake and food, only", async () => {
  const lost = await agentGame("greedy", "hi3861");
  const full = await agentGame("cycle", "hi3861", { width: 4, height: 4, start: [2, 0] });
  assert.deepEqual([lost.result.outcome, full.result.outcome], ["self", "won"]);
  for (const { game, picture } of [lost, full].values().flatMap((replay) => shownSteps(replay))) {
    const expected = new Int32Array(128 * 64);
    for (const cell of [...game.snake.cells(), game.food].filter((cell) => cell >= 0)) {
      const [x, y] = game.grid.point(cell);
      light(expected, 8 * x, 8 * y + 1, 7, 6);
    }
    assert.equal(firstDifference(picture.pixels, expected), -1, `step ${game.steps}`);
  }
});

Deno.test("at89c51 draws 3x3 blocks in its frame, and shows growth a move late", async () => {
  const replay = await agentGame("survivor", "at89c51", {
    width: 12,
    height: 9,
    start: [4, 4],
    winLength: 22,
  });
  assert.equal(replay.result.outcome, "won");
  for (const { game, picture } of shownSteps(replay)) {
    if (game.outcome !== null) break;
    const expected = new Int32Array(128 * 64);
    for (const y of [0, 4 * 9 + 2]) light(expected, 0, y, 4 * 12 + 3, 1);
    for (const x of [0, 4 * 12 + 2]) light(expected, x, 0, 1, 4 * 9 + 3);
    const cells = game.snake.cells().slice(0, game.stepsSinceFood === 0 ? -1 : undefined);
    for (const cell of [...cells, game.food]) {
      const [x, y] = game.grid.point(cell);
      light(expected, 2 + 4 * x, 2 + 4 * y, 3, 3);
    }
    const field = picture.pixels.map((pixel, at) => at % 128 < 96 ? pixel : 0);
    assert.equal(firstDifference(field, expected), -1, `step ${game.steps}`);
  }
});

Deno.test("at89c51's winning move draws no head, and its level changes at 10 and 20", async () => {
  const replay = await agentGame("survivor", "at89c51", { winLength: 22 });
  const changes = [];
  let side = null;
  for (const { game, picture } of shownSteps(replay)) {
    const now = dotsOf(picture, 96, 0, 32, 64).join();
    if (side !== null && now !== side) changes.push(game.snake.length);
    side = now;
    const [x, y] = game.grid.point(game.snake.head);
    assert.equal(picture.at(3 + 4 * x, 3 + 4 * y), game.outcome === "won" ? 0 : WHITE);
  }
  assert.deepEqual(changes, [10, 20]);
});

Deno.test("pico paints each 9x9 cell in its part's colour, widened from RGB565", async () => {
  const settings = {
    map: 1,
    headColor: "#123456",
    bodyColor: "orange",
    tailColor: "#fefdfc",
    winLength: 9,
  };
  // 0x12 0x34 0x56 keep 00010 001101 01010, and 0x80 keeps 100000.
  const [head, body, tail, food] = [0x103452, 0xff8200, 0xffffff, 0xff0000];
  for (const { game, picture } of shownSteps(await agentGame("greedy", "pico", settings))) {
    if (game.outcome !== null) break;
    const { grid, snake } = game;
    for (let cell = 0; cell < 315; cell++) {
      const segment = snake.cells().indexOf(cell);
      const part = segment === 0 ? head : segment === snake.length - 1 ? tail : body;
      const expected = grid.isWall(cell)
        ? [WHITE]
        : cell === game.food
        ? [food]
        : segment < 0
        ? []
        : [part];
      assert.deepEqual(coloursOfCell(picture, grid.point(cell)), expected);
    }
    assert.deepEqual(dotsOf(picture, 189, 0, 1, 135), Array(135).fill("#"));
  }
});

Deno.test("pico's walls are its body sprite, and its labels sit at (190,0) and (190,69)", () => {
  const display = new Display(setUp("pico", { map: 3, start: [4, 1], startLength: 3 }), RAW);
  const picture = pictureOf(display.rgb(), 240);
  assert.deepEqual(dotsOf(picture, 0, 0, 9, 9), dotsOf(picture, 27, 9, 9, 9));
  for (const top of [0, 69]) {
    for (const left of [190, 214]) {
      const rows = dotsOf(picture, left, top, 24, 24).filter((row) => row.includes("#"));
      assert.ok(rows.length >= 22, "a 24 px character fills its square");
    }
    assert.doesNotMatch(dotsOf(picture, 190, top + 24, 50, 8).join(), /#/);
  }
});

Deno.test("pico's head faces its way, and its tail the way it will leave, across an edge too", () => {
  const mirrored = (rows) => rows.map((row) => [...row].reverse().join(""));
  const transposed = (rows) => rows.map((_, x) => rows.map((row) => row[x]).join(""));
  const facing = (
    right,
  ) => [right, transposed(right), mirrored(right), transposed(mirrored(right))];
  const replay = keysGame("pico", "2 up\n5 left\n10 down\n13 b", { startLength: 3, start: [3, 1] });
  const seen = new Set();
  let heads, tails;
  for (const { game: { grid, snake }, picture } of shownSteps(replay)) {
    const sprite = (cell) => dotsOf(picture, 9 * grid.x(cell), 9 * grid.y(cell), 9, 9);
    heads ??= facing(sprite(snake.head));
    tails ??= facing(sprite(snake.tail));
    const leaves = [0, 1, 2, 3].find((way) =>
      grid.neighbour(snake.tail, way) === snake.cells().at(-2)
    );
    assert.deepEqual(sprite(snake.head), heads[snake.heading]);
    assert.deepEqual(sprite(snake.tail), tails[leaves]);
    seen.add(leaves);
  }
  assert.equal(seen.size, 4);
  assert.equal(new Set([...heads, ...tails].map(String)).size, 8);
});

Deno.test("pico's fatal move only erases the tail, and its winning move only draws the score", async () => {
  const lastTwo = (replay) => [...shownSteps(replay)].slice(-2).map(({ picture }) => picture);
  const [alive, dead] = lastTwo(
    keysGame("pico", "", { wraps: false, width: 5, height: 5, start: [3, 1] }),
  );
  const erased = alive.pixels.map((pixel, at) =>
    at % 240 >= 27 && at % 240 < 36 && (at / 240 / 9 | 0) === 1 ? 0 : pixel
  );
  assert.notEqual(firstDifference(alive.pixels, erased), -1);
  assert.equal(firstDifference(dead.pixels, erased), -1);

  const [before, won] = lastTwo(await agentGame("greedy", "pico", { winLength: 4 }));
  const changedColumns = [...won.pixels.keys()].filter((at) =>
    won.pixels[at] !== before.pixels[at]
  );
  assert.ok(changedColumns.length > 0 && changedColumns.every((at) => at % 240 > 189));
});

for (const { name } of BOARDS) {
  Deno.test(`on ${name}, seeking gives the frame that playing does`, async () => {
    using folder = scratch();
    const replay = await agentGame("greedy", name, { winLength: 12 });
    const played = [...shownSteps(replay)].map(({ picture }) => picture.pixels);
    for (const step of [0, 1, 37, replay.result.steps, undefined]) {
      await writePng(folder.path("step.png"), [replay], { ...RAW, step });
      assert.equal(
        firstDifference(readPng(folder.path("step.png")).pixels, played.at(step ?? -1)),
        -1,
      );
    }
  });

  Deno.test(`on ${name}, drawing changes no digest, and a reset leaves nothing behind`, async () => {
    const replay = await agentGame("greedy", name);
    const display = new Display(replay.setup, RAW);
    const fresh = display.rgb();
    const recorder = new Recorder(display.game, replay.seed);
    for (const playback = new Playback(replay); playback.step(); recorder.step()) {
      for (const { button } of playback.presses) recorder.press(button);
    }
    assert.equal(
      recorder.finish("greedy", replay.result.outcome).result.digest,
      replay.result.digest,
    );
    assert.notEqual(firstDifference(display.rgb(), fresh), -1);
    display.game.reset(0);
    assert.equal(firstDifference(display.rgb(), fresh), -1);
  });
}
