import { useTaskNames } from "./common/commands.ts";
import { main } from "./main.ts";

/**
 * `deno task` moves to the project's root, but relative paths start where the user stood. It says
 * where in INIT_CWD, unless an npm script or another task has set that already. Only Linux can
 * tell where the `deno task` process itself stands.
 */
function folderOfUser(): string {
  const told = Deno.env.get("INIT_CWD");
  if (told === undefined) return ".";
  return Deno.build.os === "linux" ? `/proc/${Deno.ppid}/cwd` : told;
}

Deno.chdir(folderOfUser());
useTaskNames();
await main(Deno.args);
