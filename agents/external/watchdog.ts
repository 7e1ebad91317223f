// A process of its own that outlives snakerig just long enough to kill a user's agent.
//
// It is told the id of each of the agent's processes, and 0 when one has gone. Its input ends when
// snakerig does, however that happens, so even an agent in an endless loop is never left behind.
// Nor are the temporary files that its arguments name.
import { killGroup } from "./kill_tree.ts";

let recent = "";
for await (const text of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
  recent = (recent + text).slice(-100);
}
const pid = Number(recent.trim().split("\n").at(-1));
if (pid > 0) killGroup(pid);
for (const path of Deno.args) Deno.removeSync(path);
