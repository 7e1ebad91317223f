import assert from "node:assert/strict";
import { delimiter, dirname, join } from "node:path";
import { loadReplay, verifyReplay } from "../../mod.ts";
import { ROOT, runProgram, scratch, testNeeding } from "../helpers.ts";

const PYTHON = Deno.env.get("SNAKERIG_PYTHON") ?? "python3";
const GYMNASIUM = [[PYTHON, "-c", "from gymnasium.vector import AutoresetMode"]];

testNeeding(
  GYMNASIUM,
  "the Gymnasium wrapper passes its checks, and its replays verify",
  async () => {
    using folder = scratch();
    const checks = join(ROOT, "tests", "examples", "gymnasium_checks.py");
    const { code, stderr } = await runProgram(PYTHON, ["-B", "-W", "error", checks, "-v"], {
      cwd: folder.dir,
      env: {
        PATH: dirname(Deno.execPath()) + delimiter + Deno.env.get("PATH"),
        PYTHONPATH: join(ROOT, "examples"),
      },
    });
    assert.equal(code, 0, stderr);
    for (
      const [name, outcome] of [["crash", "wall"], ["circle", "stalled"], ["unfinished", "quit"]]
    ) {
      const replay = loadReplay(folder.path("saved 蛇", `${name}.json`));
      assert.equal(verifyReplay(replay), null);
      assert.equal(replay.result.outcome, outcome);
    }
  },
);
