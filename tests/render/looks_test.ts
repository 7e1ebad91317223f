import assert from "node:assert/strict";
import { BOARDS } from "../../boards/list.ts";
import { setUp } from "../../boards/setup.ts";
import { Display, gifBytes, writePng } from "../../render/mod.ts";
import { scratch } from "../helpers.ts";
import { agentGame, dotsOf, keysGame, pictureOf, RAW, readPng } from "./helpers.ts";

const channels = (colour) => [colour >> 16, colour >> 8 & 255, colour & 255];
const brightness = (colour) => channels(colour).reduce((sum, level) => sum + level);

/** The middle of a dot, and the gap at its lower right, in the panel look at 5 pixels a dot. */
function dotOf(board, settings, x, y) {
  const setup = setUp(board, settings);
  const display = new Display(setup, { scale: 5 });
  const picture = pictureOf(display.rgb(), display.width);
  const [outline] = setup.board.panel(setup.settings).housing;
  const [left, top] = [5 * (x - outline.x), 5 * (y - outline.y)];
  return { dot: picture.at(left + 2, top + 2), gap: picture.at(left + 4, top + 4) };
}

Deno.test("the dot matrix is yellow-green, with dark lit dots and visible unlit ones", () => {
  const [lit, unlit] = [dotOf("at89c51", {}, 0, 0), dotOf("at89c51", {}, 1, 1)];
  const [red, green, blue] = channels(unlit.dot);
  assert.ok(green > red && red > 2 * blue);
  assert.ok(brightness(lit.dot) < brightness(unlit.dot) / 3);
  assert.ok(brightness(unlit.gap) > brightness(unlit.dot) + 20);
});

Deno.test("the OLED has dark gaps, and only its top 16 rows can be yellow", () => {
  const hue = (tint, cellY, dotY) => {
    const { dot, gap } = dotOf("hi3861", { tint, start: [4, cellY] }, 33, dotY);
    assert.ok(brightness(gap) < brightness(dot) / 2);
    const [red, , blue] = channels(dot);
    return red > 2 * blue ? "yellow" : blue > 2 * red ? "blue" : "white";
  };
  const hues = ["white", "blue", "yellow-blue"].map((tint) => [hue(tint, 1, 14), hue(tint, 2, 17)]);
  assert.deepEqual(hues, [["white", "white"], ["blue", "blue"], ["yellow", "blue"]]);
});

for (const { name } of BOARDS) {
  Deno.test(`a larger raw picture of ${name} repeats each pixel exactly`, () => {
    const [small, large] = [1, 3].map((scale) => {
      const display = new Display(setUp(name), { look: "raw", scale });
      return pictureOf(display.rgb(), display.width);
    });
    assert.deepEqual([large.width, large.height], [3 * small.width, 3 * small.height]);
    const sourceOf = (at) => small.at(at % large.width / 3 | 0, at / large.width / 3 | 0);
    assert.ok(large.pixels.every((pixel, at) => pixel === sourceOf(at)));
  });
}

Deno.test("replays side by side each keep their own frame, above a caption of their own", async () => {
  using folder = scratch();
  const replays = [await agentGame("greedy", "hi3861"), keysGame("hi3861", "")];
  const drawn = async (chosen) => {
    await writePng(folder.path("out.png"), chosen, {
      ...RAW,
      step: Math.min(50, chosen[0].result.steps),
    });
    return readPng(folder.path("out.png"));
  };
  const both = await drawn(replays);
  const lit = { at: (x, y) => both.at(x, y) === 0xffffff };
  for (const [place, replay] of replays.entries()) {
    assert.deepEqual(
      dotsOf(lit, 6 + 134 * place, 6, 128, 64),
      dotsOf(await drawn([replay]), 0, 0, 128, 64),
    );
  }
  const captions = [0, 1].map((place) => dotsOf(lit, 6 + 134 * place, 70, 128, 14).join());
  assert.ok(captions.every((caption) => caption.includes("#")) && captions[0] !== captions[1]);
});

Deno.test("the most replays that are allowed, of every board and many colours, fit one palette", async () => {
  const hex = (n) => `#${(n * 0x3b1d57 & 0xffffff).toString(16).padStart(6, "0")}`;
  const picos = Array.from(
    { length: 14 },
    (_, n) =>
      keysGame("pico", "1 b", {
        headColor: hex(3 * n + 1),
        bodyColor: hex(3 * n + 2),
        tailColor: hex(3 * n + 3),
      }),
  );
  const others = [keysGame("hi3861", "", { tint: "yellow-blue" }), keysGame("at89c51", "")];
  const named = { ...others[0], player: "蛇 \x1b[2J 🐍".repeat(40) };
  assert.ok((await gifBytes([...picos, named, others[1]], { scale: 3, to: 0 })).length > 0);
  await assert.rejects(gifBytes([...picos, ...others, named]), /17 replays.*1 to 16/);
  await assert.rejects(gifBytes(picos, { scale: 16 }), /limit is 16,777,216 pixels/);
});
