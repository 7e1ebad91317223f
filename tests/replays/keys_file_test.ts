import assert from "node:assert/strict";
import { boardNamed } from "../../boards/list.ts";
import { parseKeys } from "../../replays/keys_file.ts";
import { assertSurvivesDamage } from "../damage.ts";
import { runProgram, scratch, SNAKERIG } from "../helpers.ts";

const read = (text) =>
  parseKeys(text, boardNamed("pico")).map(({ step, button }) => `${step}${button}`).join(" ");

for (
  const [form, text] of Object.entries({
    "a clean file": "2 up left\n10 down\n",
    "comments": "# 3 up\n2 up left # turn\n\n10 down",
    "any letter case": "2 UP Left\n10 Down",
    "commas": "2,up,left\n10,down,",
    "tabs": "2\tup\tleft\n10\tdown",
    "a colon": "2: up, left\n10:down",
    "a header row": "Step;Buttons\r\n2;up left\r\n;\r\n10;down\r\n",
    "a title and a byte-order mark":
      "\ufeffKeys for a test, take 2\n\nstep,button\n2,up left\n10,down",
    "a row for each press": "2 up\n2 left\n10 down",
    "rows out of order": "10 down\n2 up\n2 left",
    "quotes and decimals": '"2.0","up left"\n"10.0","down"',
    "a comment in another encoding": "2 up left # \ufffd\ufffd\n10 down",
    "the step in the last column": "button,step\nup left,2\ndown,10",
    "a fenced snippet": "```text\n2 up left\n10 down\n```",
    "no-break spaces": "2\u00a0up\u00a0left\n10\u00a0down",
  })
) {
  Deno.test(`keys are read from ${form}`, () => assert.equal(read(text), "2up 2left 10down"));
}

Deno.test("a keys file may have no presses", () => {
  for (const text of ["", "# none\n", "step,button\n"]) assert.equal(read(text), "");
});

for (
  const [text, message] of [
    ["1 up\n2 lft", /line 2: unknown pico button "lft". Did you mean "left"/],
    ["0 up", /line 1: step: 0 is out of range/],
    ["1.5 up", /not a whole number/],
    ["l0 up\n12 left", /line 1: "l0" is no step/],
    ["up 10\n12 left", /line 1: "up" is no step/],
    ["3up\n12 left", /line 1: "3up" is no step/],
    ["1 up\nthe end", /line 2: "the" is no step/],
    ["step,button\n2,up\n#REF!,left", /line 3: "#ref!" is no step/],
    ["2 up\n5\n9 b", /line 2: step 5 has no button/],
    ["step,button\n2,\n9,b", /line 2: step 2 has no button/],
    ["2 up\n5 \ufffd\ufffd\n9 b", /line 2 has bytes that are not UTF-8/],
    ["2 up \ufffd\ufffd", /line 1 has bytes that are not UTF-8/],
    ["2 up\n4.000 left", /line 2: step: "4.000" may be 4000 or 4/],
    ["2 up\n4,000 left", /line 2: write the step with no separator, as in 4000/],
    ["On the 2nd move go up\n9 b", /line 1: "on" is no step/],
    ["Title\nThen at 4 press a once\n9 b", /line 2: "then" is no step/],
    ["step 4: dwon\n9 b", /line 1: "step" is no step/],
    ["Dear diary", /no line has the form STEP BUTTON/],
  ]
) {
  Deno.test(`the keys ${JSON.stringify(text)} are refused with the cause`, () => {
    assert.throws(() => read(text), { name: "InputError", message });
  });
}

Deno.test("damaged keys are read or refused, and never crash", () =>
  assertSurvivesDamage("step,button\n2 up left # turn\n10,down\n", read));

Deno.test("the largest keys file of blank lines and comments needs little memory", async () => {
  using folder = scratch();
  const keys = folder.write("keys.txt", "\n\n#\n".repeat(3_999_990) + "1 a");
  const [run, ...rest] = SNAKERIG;
  const args = [run, "--v8-flags=--max-old-space-size=100", ...rest, "play", "--keys", keys];
  assert.match((await runProgram(Deno.execPath(), args)).stdout, /hit a wall .* after 4 steps/);
});
