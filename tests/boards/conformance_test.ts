import assert from "node:assert/strict";
import * as fc from "fast-check";
import { openAgent } from "../../agents/load.ts";
import { Runner } from "../../agents/runner.ts";
import { BOARDS } from "../../boards/list.ts";
import { setUp } from "../../boards/setup.ts";
import { Random } from "../../engine/random.ts";
import { InputError } from "../../support/input_error.ts";
import { gameAt, traceAgent } from "./helpers.ts";

const SEEDED = { seed: 1, numRuns: 60 };
const seeds = fc.nat(0xffff_ffff);
const STEP = { right: [1, 0], down: [0, 1], left: [-1, 0], up: [0, -1] };
const SMALL = { width: 6, height: 8, start: [2, 1], winLength: 48 };

/** Presses buttons at random, and returns the state after each step. */
function mash(game, seed, steps) {
  const random = new Random(seed);
  return Array.from({ length: steps }, () => {
    while (random.below(3) === 0) game.press(random.below(game.controls.buttons.length));
    game.step();
    return game.save();
  });
}

/** Checks one step against the rules of Snake, written here a second time with plain lists. */
function assertLegal(before, after, { width, height, wraps, walls, winLength }) {
  const has = (points, [x, y]) => points.some((point) => point[0] === x && point[1] === y);
  let [x, y] = before.snake[0].map((value, axis) => value + STEP[after.heading][axis]);
  if (wraps) [x, y] = [(x + width) % width, (y + height) % height];
  const eats = has([before.food], [x, y]);
  const body = eats ? before.snake : before.snake.slice(0, -1);
  const isWall = x < 0 || y < 0 || x >= width || y >= height || has(walls, [x, y]);
  const crash = isWall ? "wall" : has(body, [x, y]) ? "self" : null;

  assert.ok(after.timeUs > before.timeUs && Number.isInteger(after.timeUs));
  assert.deepEqual(after.snake, crash ? before.snake : [[x, y], ...body]);
  assert.equal(after.score, before.score + Number(eats));
  if (after.outcome !== "stalled") {
    assert.equal(after.outcome, crash ?? (after.snake.length === winLength ? "won" : null));
  }
  if (after.outcome === "won") assert.equal(after.food, null);
  else if (eats) assert.ok(!has([...after.snake, ...walls], after.food));
  else assert.deepEqual(after.food, before.food);
}

for (const board of BOARDS) {
  const { name } = board;

  Deno.test(`${name} plays by the rules of Snake`, async () => {
    const builds = [{}, { wraps: true }, { wraps: false, food: "uniform" }];
    if ("map" in board.settings) builds.push({ map: 3 });
    for (const settings of builds) {
      for (const [agent, game] of [["random", 0], ["random", 1], ["greedy", 2], ["greedy", 3]]) {
        const trace = await traceAgent(name, agent, settings, game);
        trace.slice(1).forEach((line, step) => assertLegal(trace[step], line, trace[0]));
      }
    }
  });

  Deno.test(`${name} counts a full board as a win`, async () => {
    const trace = await traceAgent(name, "cycle", { ...SMALL, food: "uniform", winLength: 100 });
    trace.slice(1).forEach((line, step) => assertLegal(trace[step], line, trace[0]));
    assert.deepEqual([trace.at(-1).outcome, trace.at(-1).snake.length], ["won", 48]);
  });

  Deno.test(`${name} gives the same game for a seed, in a new object or a used one`, () => {
    const used = setUp(name).newGame();
    fc.assert(
      fc.property(seeds, (seed) => {
        used.reset(seed);
        assert.deepEqual(mash(used, seed, 40), mash(setUp(name).newGame(seed), seed, 40));
      }),
      { ...SEEDED, examples: [[0], [0xffff_ffff]] },
    );
  });

  Deno.test(`${name} goes on the same way after a clone, or a restore through JSON`, async () => {
    const setup = setUp(name, { wraps: true });
    const greedy = await openAgent("greedy", setup);
    const rest = (game) => {
      for (let step = 0; step < 80 && !game.outcome; step++) game.act(greedy.decide(game.view));
      return game.save();
    };
    fc.assert(
      fc.property(
        seeds,
        fc.nat(12),
        fc.nat(board.controls.buttons.length - 1),
        (seed, steps, button) => {
          const game = setup.newGame(seed);
          mash(game, seed, steps);
          game.press(button);
          const [clone, restored] = [game.clone(), setup.newGame(5)];
          restored.restore(JSON.parse(JSON.stringify(game.save())));
          const expected = rest(game);
          assert.deepEqual(rest(clone), expected);
          assert.deepEqual(rest(restored), expected);
        },
      ),
      SEEDED,
    );
  });

  Deno.test(`${name} turns each action into the right presses`, () => {
    const game = setUp(name, { start: [4, 4] }).newGame(1);
    const heads = [1, 1, 1, 1, 0, 2, 2, 2, 2].map((action) => {
      game.act(action);
      return game.grid.point(game.snake.head).join();
    });
    assert.equal(heads.join(" "), "4,3 3,3 3,4 4,4 5,4 5,5 4,5 4,4 5,4");
  });

  Deno.test(`${name} lets a tight circle live at length 4, and not at 5`, () => {
    const ring = [[3, 3], [3, 4], [4, 4], [4, 3]];
    for (const [snake, outcome] of [[ring, null], [[...ring, [5, 3]], "self"]]) {
      const game = gameAt(name, snake, [0, 0]);
      for (let step = 0; step < 8; step++) game.act(2);
      assert.equal(game.outcome, outcome);
    }
  });

  Deno.test(`${name} starts between 0.5 s and 10 s after power-on`, () => {
    const game = setUp(name).newGame();
    const starts = Array.from({ length: 2000 }, (_, seed) => (game.reset(seed), game.startUs));
    assert.ok(Math.min(...starts) >= 500_000 && Math.min(...starts) < 550_000);
    assert.ok(Math.max(...starts) <= 10_000_000 && Math.max(...starts) > 9_950_000);
  });

  Deno.test(`${name} shows an agent neither its clock nor its generator`, () => {
    const { view } = setUp(name).newGame(1);
    assert.deepEqual(Object.keys(view), ["grid", "snake", "winLength"]);
    for (const hidden of ["clock", "chance", "moveUs", "save"]) assert.ok(!(hidden in view));
  });

  Deno.test(`${name} either refuses a mix of settings or plays it to an end`, async () => {
    const values = Object.entries(board.settings)
      .filter(([, spec]) => /^\d+ to \d+$/.test(spec.kind.range))
      .map(([key, spec]) => {
        const [min, max] = spec.kind.range.split(" to ").map(Number);
        return [key, fc.integer({ min, max })];
      });
    const mixes = fc.record({
      ...Object.fromEntries(values),
      wraps: fc.boolean(),
      food: fc.constantFrom(...board.settings.food.kind.range.split(", ")),
    }, { requiredKeys: [] });
    let played = 0;
    await fc.assert(
      fc.asyncProperty(mixes, seeds, async (settings, seed) => {
        try {
          const setup = setUp(name, settings);
          const runner = new Runner(setup, await openAgent("greedy", setup), { seed });
          assert.notEqual(runner.play(0), "fault");
          assert.ok(Number.isSafeInteger(runner.game.durationUs));
          played++;
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
      }),
      { seed: 1, numRuns: 200 },
    );
    assert.ok(played > 30, `only ${played} mixes were played`);
  });

  Deno.test(`${name} has defaults that its own checks accept`, () => {
    const { settings } = setUp(name);
    assert.deepEqual(setUp(name, settings).settings, settings);
  });
}
