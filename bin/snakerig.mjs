#!/usr/bin/env node
// The command that npm installs: it starts the `deno` package on the real one.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import process from "node:process";
import { fileURLToPath } from "node:url";

// The package's own launcher would stand between us and Deno, and drop signals and their status.
const deno = createRequire(import.meta.url)("deno/install_api.cjs").runInstall();
const file = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const options = [
  ...["-q", "-RWES", "--allow-run", "--allow-ffi", "--config", file("deno.json")],
  // Lets V8 compile a whole step as one piece, as the tasks do.
  "--v8-flags=--max-inlined-bytecode-size-cumulative=4000",
];
const child = spawn(deno, ["run", ...options, file("cli/main.ts"), ...process.argv.slice(2)], {
  stdio: "inherit",
});
// On Windows the console signals the child itself, and `kill` would leave it no time to save.
const passOn = (signal) => process.platform === "win32" || child.kill(signal);
process.on("SIGINT", passOn).on("SIGTERM", passOn);
child.on("exit", (status, signal) => process.exit(status ?? 128 + constants.signals[signal]));
