import assert from "node:assert/strict";
import { setUp } from "../../boards/setup.ts";
import { verifyReplay } from "../../replays/playback.ts";
import { parseReplay } from "../../replays/read.ts";
import { Recorder } from "../../replays/recorder.ts";
import { formatReplay } from "../../replays/write.ts";

function written(setup, seed, startUs, pauseUs) {
  const recorder = new Recorder(setup.newGame(), seed, startUs);
  if (pauseUs !== undefined) recorder.press("start", pauseUs);
  recorder.step();
  return formatReplay(recorder.finish("me"));
}

Deno.test("a game of any seed is saved so that it verifies", () => {
  for (const setup of [setUp("hi3861"), setUp("pico", { map: "random" })]) {
    for (const seed of [1_700_000_000_123, -1, 2.5]) {
      assert.equal(verifyReplay(parseReplay(written(setup, seed))), null);
    }
  }
});

Deno.test("a start or a pause that could not be read back is refused", () => {
  const setup = setUp("at89c51");
  assert.throws(() => written(setup, 1, 0.5), /startUs: 0.5 is not a whole number/);
  assert.throws(() => written(setup, 1, 1.7e15), /startUs: .* out of range/);
  assert.throws(() => written(setup, 1, 0, 1500.25), /pauseUs: 1500.25 is not a whole number/);
});

Deno.test("a recorder refuses them at once, before the game is played", () => {
  const game = setUp("at89c51").newGame();
  assert.throws(() => new Recorder(game, 1, 0.5), /startUs/);
  assert.throws(() => new Recorder(game, 1).press("start", 0.5), /pauseUs/);
});
