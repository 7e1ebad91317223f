import { useTaskNames } from "./common/commands.ts";
import { main } from "./main.ts";

// `deno task` moves to the project's root, but relative paths start where the user stood.
Deno.chdir(Deno.env.get("INIT_CWD") ?? ".");
useTaskNames();
await main(Deno.args);
