import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

export const fixture = (...path) => join(ROOT, "tests", "fixtures", ...path);

/** The arguments for `deno` that run snakerig as the installed command does. */
export const SNAKERIG = [
  "run",
  "-A",
  "--config",
  join(ROOT, "deno.json"),
  join(ROOT, "cli", "main.ts"),
];

/** Runs a program to its end. */
export async function runProgram(program, args, options = {}) {
  const { code, stdout, stderr } = await new Deno.Command(program, {
    args: args.map(String),
    ...options,
    env: { NO_COLOR: "1", ...options.env },
  }).output();
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** Runs a snakerig command as a user would. */
export function snakerig(args, options = {}) {
  return runProgram(Deno.execPath(), [...SNAKERIG, ...args], options);
}

/** Runs a command that must succeed, with `--json`. */
export async function snakerigJson(args, options = {}) {
  const { code, stdout, stderr } = await snakerig([...args, "--json"], options);
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout);
}

/** Checks that a command is refused as bad input, with a message and no stack trace. */
export async function assertRefused(args, message, options = {}) {
  const { code, stdout, stderr } = await snakerig(args, options);
  assert.equal(code, 2, stderr);
  assert.match(stderr, message);
  assert.doesNotMatch(stderr, /^\s+at /m);
  assert.equal(stdout, "");
}

/** A folder for one test, which `using` removes. */
export function scratch() {
  const dir = Deno.makeTempDirSync({ prefix: "snakerig-" });
  return {
    dir,
    path: (...names) => join(dir, ...names),
    write(name, text) {
      Deno.writeTextFileSync(join(dir, name), text);
      return join(dir, name);
    },
    [Symbol.dispose]: () => Deno.removeSync(dir, { recursive: true }),
  };
}

function works([program, ...args]) {
  try {
    return new Deno.Command(program, { args, stdin: "null" }).outputSync().success;
  } catch {
    return false;
  }
}

/**
 * A test that needs outside programs. Each probe is a command that succeeds if one is there, such
 * as `["gcc", "--version"]`. Where one is missing the test is skipped, and its name says why.
 */
export function testNeeding(probes, name, fn) {
  const missing = probes.filter((probe) => !works(probe)).map((probe) => `"${probe.join(" ")}"`);
  const why = missing.length > 0 ? ` [skipped: ${missing.join(" and ")} does not run here]` : "";
  Deno.test({ name: name + why, ignore: missing.length > 0, fn });
}
