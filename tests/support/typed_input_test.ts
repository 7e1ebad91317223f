import assert from "node:assert/strict";
import * as fc from "fast-check";
import { choose, renamedFields } from "../../support/choices.ts";
import { parseJson } from "../../support/json.ts";
import { integerIn, numberIn } from "../../support/numbers.ts";
import { oneLine, printable } from "../../support/printable.ts";
import { assertSurvivesDamage } from "../damage.ts";

const read = (text) => parseJson(text, "a board file");

Deno.test("JSON may have comments and trailing commas", () => {
  const text = '// Mine\r\n{"map": "a//b", /* wide */ "start": [1, 2,],\r\n}';
  assert.deepEqual(read(text), { map: "a//b", start: [1, 2] });
});

Deno.test("plain JSON is read as JSON.parse reads it, at any length", () => {
  const agrees = (text) => assert.deepEqual(read(text), JSON.parse(text));
  fc.assert(fc.property(fc.json({ maxDepth: 5 }), agrees), { seed: 1, numRuns: 300 });
  agrees('{"__proto__": {"a": 1}}');
  agrees(JSON.stringify({ long: "x".repeat(2e6) }));
});

for (
  const [text, message] of [
    ['{"a": 1\n"b": 2}', /line 2, at .*b.*: a comma is missing/],
    ["{\nwidth: 8}", /line 2, at "width": .*double quotes/],
    ["{“a”: 1}", /line 1.*straight double quotes/],
    ['{"map": "C:\\maps\\one.txt"}', /In a path, write \//],
    ['{"a": {"b": 1,\n"b": 2}}', /line 2: "b" is given twice/],
    ['{"a": 1', /at its end: a } is missing/],
    ["", /a value is missing/],
    ["[".repeat(500_000), /nested more than 100 deep/],
    ['["' + "x".repeat(2e6), /not whole JSON/],
  ]
) {
  Deno.test(`the JSON ${JSON.stringify(text.slice(0, 30))} is refused with the cause`, () => {
    assert.throws(() => read(text), { name: "InputError", message });
  });
}

Deno.test("damaged JSON is read or refused, and never crashes", () =>
  assertSurvivesDamage('{"a": [1, 2.5e3, null], /* b */ "c": {"d": "e\\n"},}', read));

Deno.test("only a near choice is offered as a guess", () => {
  const guessFor = (typed, ...choices) => {
    try {
      choose("word", typed, choices);
    } catch ({ message }) {
      assert.ok(message.endsWith(`Choices: ${choices.join(", ")}.`));
      return message.match(/Did you mean "(.*?)"/)?.[1] ?? "none";
    }
  };
  assert.equal(guessFor("Paly", "play", "train"), "play");
  assert.equal(guessFor("champ", "cycle", "champion"), "champion");
  assert.equal(guessFor("sarsa", "ppo", "imitate"), "none");
  assert.equal(guessFor("map", "wraps", "width"), "none");
  assert.equal(guessFor("x", "a", "b"), "none");
});

Deno.test("two spellings of one field are refused", () => {
  const lower = (name) => name.toLowerCase();
  assert.deepEqual(renamedFields({ A: 1, b: 2 }, lower), [["a", 1], ["b", 2]]);
  assert.throws(() => renamedFields({ A: 1, a: 2 }, lower), /a is given twice, as "A" and "a"/);
});

Deno.test("a point that may group thousands is refused in a whole number", () => {
  for (const typed of ["2.000", "1.000.000"]) {
    assert.throws(() => integerIn(typed, 0, 1e9), /may be \d+ or \d\. Write a whole number/);
  }
  assert.deepEqual(["2.0", "2.000e3", "2000.000"].map((n) => integerIn(n, 0, 1e9)), [2, 2e3, 2e3]);
  assert.equal(numberIn("1.500", 0, 9), 1.5);
});

Deno.test("no text keeps a control character, and JSON keeps its value", () => {
  const texts = fc.string({ unit: fc.constantFrom(..."a\x1b\x07\x9b\x7f\r\n\t\u202e地") });
  const check = fc.property(texts, (text) => {
    assert.match(oneLine(text), /^[ -~地]*$/);
    assert.match(printable(text), /^[ -~地\n\t]*$/);
    assert.equal(JSON.parse(printable(JSON.stringify(text))), text);
  });
  fc.assert(check, { seed: 1 });
});
