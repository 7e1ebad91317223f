import assert from "node:assert/strict";
import { setUp } from "../../boards/setup.ts";

Deno.test("typed settings mean the same as values, in any letter case", () => {
  const typed = {
    WIDTH: " 12 ",
    wraps: "No",
    Start: "(5, 6)",
    speeds: "[100,50]",
    headcolor: "#FF8000",
    food: "Uniform",
  };
  const values = {
    width: 12,
    wraps: false,
    start: [5, 6],
    speeds: [100, 50],
    headColor: "#ff8000",
    food: "uniform",
  };
  const { settings } = setUp("Pico", typed);
  assert.deepEqual(settings, { ...settings, ...values });
});

for (
  const [board, settings, message] of [
    ["pica", {}, /unknown board "pica". Did you mean "pico"/],
    ["pico", { widht: 5 }, /unknown pico setting "widht". Did you mean "width"/],
    ["pico", { constructor: 5 }, /unknown pico setting/],
    ["pico", { food: "unifrom" }, /Did you mean "uniform"/],
    ["pico", { map: 5 }, /0 to 4; the nearest is 4/],
    ["pico", { headColor: "#12" }, /six hex digits/],
    ["pico", { headColor: "gren" }, /Did you mean "green"/],
    ["pico", { map: 1, width: 20 }, /row 1 of the map has 21 cells, not 20/],
    ["pico", { map: 3, start: [1, 1] }, /row 2 of the map has a wall in column 1/],
    ["pico", { height: 2 }, /wraps needs/],
    ["hi3861", { width: 17 }, /3 to 16; the nearest is 16/],
    ["hi3861", { width: "" }, /not a whole number/],
    ["hi3861", { width: "0x10" }, /not a whole number/],
    ["hi3861", { width: 7.4 }, /nearest is 7/],
    ["hi3861", { height: 3 }, /nearest that does is start=4,2/],
    ["hi3861", { start: "1,1" }, /nearest that does is start=2,1/],
    ["hi3861", { start: "1" }, /Write it as x,y/],
    ["hi3861", { speeds: "" }, /has 0 numbers/],
    ["hi3861", { winLength: 3 }, /Raise winLength to 4/],
    ["hi3861", { earliestStartMs: 20_000 }, /at most 10000/],
  ]
) {
  Deno.test(`${board} with ${JSON.stringify(settings)} is refused with its cause`, () => {
    assert.throws(() => setUp(board, settings), { name: "InputError", message });
  });
}
