import assert from "node:assert/strict";
import { BOARDS } from "../../boards/list.ts";
import { setUp } from "../../boards/setup.ts";
import { verifyReplay } from "../../replays/playback.ts";
import { loadReplay, parseReplay } from "../../replays/read.ts";
import { Recorder } from "../../replays/recorder.ts";
import { traceReplay } from "../../replays/trace.ts";
import { formatReplay } from "../../replays/write.ts";
import { recordAgent } from "../boards/helpers.ts";
import { assertSurvivesDamage } from "../damage.ts";
import { fixture } from "../helpers.ts";

const replay = await recordAgent("hi3861", "greedy");

function edited(change) {
  const file = JSON.parse(formatReplay(replay));
  change(file);
  return parseReplay(JSON.stringify(file));
}

for (const { name } of BOARDS) {
  Deno.test(`a ${name} replay survives its file, and verifies`, async () => {
    const recorded = await recordAgent(name, "greedy", { width: 12 });
    const read = parseReplay(formatReplay(recorded));
    assert.equal(verifyReplay(read), null);
    assert.deepEqual([...traceReplay(read)], [...traceReplay(recorded)]);
  });
}

Deno.test("replays of format version 1 open and verify", () => {
  const names = [...Deno.readDirSync(fixture("replay_v1"))].map((entry) => entry.name);
  assert.equal(names.length, 4);
  for (const name of names) {
    assert.equal(verifyReplay(loadReplay(fixture("replay_v1", name))), null);
  }
});

Deno.test("a person's replay keeps the moment of starting and the length of each pause", () => {
  const recorder = new Recorder(setUp("at89c51").newGame(), 1, 77_000_123);
  recorder.press("start", 4_500_000);
  recorder.step();
  const [start, first] = traceReplay(parseReplay(formatReplay(recorder.finish("me"))));
  assert.equal(start.timeUs, 77_000_123);
  assert.equal(Math.floor((first.timeUs - start.timeUs) / 500_000), 9);
  assert.equal(first.outcome, "quit");
});

Deno.test("changing any one press fails at exactly that step", () => {
  replay.presses.forEach(({ step, button }, index) => {
    const swapped = edited((file) => file.presses[index] = `${step} ${button === "a" ? "b" : "a"}`);
    assert.equal(verifyReplay(swapped).step, step);
    assert.equal(verifyReplay(edited((file) => file.presses.splice(index, 1))).step, step);
    const doubled = edited((file) => file.presses.splice(index, 0, file.presses[index]));
    assert.equal(verifyReplay(doubled).step, step);
  });
});

Deno.test("a changed seed, setting or result fails too", () => {
  const last = replay.result.steps;
  for (
    const [change, step] of [
      [(file) => file.seed++, 0],
      [(file) => file.settings.wraps = true, 0],
      [(file) => file.settings.speeds[0] = 500, 1],
      [(file) => file.result.score++, last],
      [(file) => file.result.outcome = "won", last],
      [(file) => file.result.digest = "0", last],
      [(file) => file.result.steps++, last],
      [(file) => file.result.steps--, last - 1],
      [(file) => file.presses.push(`${last + 5} a`), last],
    ]
  ) assert.equal(verifyReplay(edited(change))?.step, step, String(change));
});

Deno.test("a replay from a newer format or other rules says so", () => {
  assert.throws(() => edited((file) => file.version++), /format version 2, which is newer/);
  assert.throws(() => edited((file) => file.rulesVersion++), /version 2 of the hi3861 rules/);
});

Deno.test("a damaged replay verifies, differs or is refused, and never crashes", async () => {
  const text = formatReplay(await recordAgent("at89c51", "random"));
  await assertSurvivesDamage(text, (broken) => verifyReplay(parseReplay(broken)));
});
