// Owns the pipes of a user's agent. An agent decides synchronously, so the runner's thread blocks
// on a mailbox while this one talks to the process.
import { fileURLToPath } from "node:url";
import { type Action, actionNamed } from "../../engine/direction.ts";
import { messageOf, quoted } from "../../support/input_error.ts";
import { Child, type Launch } from "./child.ts";
import { Mailbox } from "./mailbox.ts";

/** How long a process may take over its last words, such as saving what it has learnt. */
const CLOSING_MS = 5000;

export interface Timeouts {
  readonly moveMs: number;
  /** For a process's first answer. */
  readonly startMs: number;
}

export type PipeRequest =
  | { type: "open"; launch: Launch; timeouts: Timeouts; memory: SharedArrayBuffer }
  | { type: "tell" | "ask"; text: string }
  | { type: "close" };

/** Why there is no action. The process has been killed, and the next game starts a new one. */
export interface Failure {
  readonly kind: "not started" | "exited" | "timed out" | "nonsense" | "unasked";
  readonly detail: string;
  readonly lastOutput: string;
}

const port = self as unknown as MessagePort;
let watchdog: Deno.ChildProcess;
let watchdogInput: WritableStreamDefaultWriter<Uint8Array>;
let launch: Launch;
let timeouts: Timeouts;
let mailbox: Mailbox<Action | Failure>;
let child: Child | undefined;
let hasAnswered = false;

port.onmessage = async ({ data: request }: MessageEvent<PipeRequest>) => {
  switch (request.type) {
    case "open":
      ({ launch, timeouts } = request);
      mailbox = new Mailbox(request.memory);
      watchdog = startWatchdog(launch.temporary);
      watchdogInput = watchdog.stdin.getWriter();
      return port.postMessage(await start());
    case "tell":
      return child?.send(request.text);
    case "ask":
      return mailbox.put(await start() ?? await ask(child!, request.text));
    case "close":
      await child?.finish(CLOSING_MS);
      await watch(undefined);
      await watchdogInput.close();
      await watchdog.status;
      return port.postMessage(undefined);
  }
};

function startWatchdog(temporary: string | undefined): Deno.ChildProcess {
  const script = fileURLToPath(import.meta.resolve("./watchdog.ts"));
  return new Deno.Command(Deno.execPath(), {
    args: ["run", "--no-config", "-W", "--allow-run", script, ...temporary ? [temporary] : []],
    stdin: "piped",
    stdout: "null",
    stderr: "null",
    detached: true,
  }).spawn();
}

async function start(): Promise<Failure | undefined> {
  if (child) return;
  hasAnswered = false;
  try {
    await watch(new Child(launch));
  } catch (error) {
    const detail = error instanceof Deno.errors.NotFound
      ? "there is no such program, or it is not executable"
      : messageOf(error).replace(/^Failed to spawn .*?: | \(os error.*/gs, "");
    return { kind: "not started", detail, lastOutput: "" };
  }
}

async function watch(current: Child | undefined): Promise<void> {
  child = current;
  await watchdogInput.write(new TextEncoder().encode(`${child?.pid ?? 0}\n`));
}

async function ask(child: Child, text: string): Promise<Action | Failure> {
  if (hasAnswered && child.answers.length > 0) return fail(child, "unasked", child.answers[0]);
  child.send(text);
  const timeoutMs = hasAnswered ? timeouts.moveMs : timeouts.startMs;
  const heard = await child.listen(timeoutMs);
  if (heard !== "answered") return fail(child, heard, `${timeoutMs} ms`);
  const answer = child.answers.shift()!;
  // A program that speaks JSON one way tends to quote its answer.
  const action = actionNamed(answer.replace(/^"(.*)"$/, "$1"));
  if (action === undefined) return fail(child, "nonsense", answer);
  hasAnswered = true;
  child.relay();
  return action;
}

async function fail(child: Child, kind: Failure["kind"], subject: string): Promise<Failure> {
  const { status: { signal, code }, lastOutput } = await child.kill();
  await watch(undefined);
  if (kind === "exited") return { kind, detail: signal ?? `status ${code}`, lastOutput };
  return { kind, detail: kind === "timed out" ? subject : quoted(subject), lastOutput };
}
