// Owns the pipes of a user's agent. An agent decides synchronously, so the runner's thread blocks
// on a mailbox while this one talks to the process.
import { fileURLToPath } from "node:url";
import { type Action, ACTION_NAMES } from "../../engine/direction.ts";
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

export type Order =
  | { type: "open"; launch: Launch; timeouts: Timeouts; memory: SharedArrayBuffer }
  | { type: "tell" | "ask"; text: string }
  | { type: "close" };

/** Why there is no action. The process has been killed, and the next game starts a new one. */
export interface Failure {
  readonly kind: "not started" | "exited" | "timed out" | "nonsense" | "unasked";
  readonly detail: string;
  readonly lastWords: string;
}

const port = self as unknown as MessagePort;
const watchdog = new Deno.Command(Deno.execPath(), {
  args: ["run", "--no-config", "--allow-run", fileURLToPath(import.meta.resolve("./watchdog.ts"))],
  ...{ stdin: "piped", stdout: "null", stderr: "null", detached: true },
}).spawn();
const leash = watchdog.stdin.getWriter();

let launch: Launch;
let timeouts: Timeouts;
let mailbox: Mailbox<Action | Failure>;
let child: Child | undefined;
let hasAnswered = false;

port.onmessage = async ({ data: order }: MessageEvent<Order>) => {
  switch (order.type) {
    case "open":
      ({ launch, timeouts } = order);
      mailbox = new Mailbox(order.memory);
      return port.postMessage(await start());
    case "tell":
      return child?.send(order.text);
    case "ask":
      return mailbox.put(await start() ?? await ask(child!, order.text));
    case "close":
      await child?.finish(CLOSING_MS);
      await watch(undefined);
      await leash.close();
      await watchdog.status;
      return port.postMessage(undefined);
  }
};

async function start(): Promise<Failure | undefined> {
  if (child) return;
  hasAnswered = false;
  try {
    await watch(new Child(launch));
  } catch (error) {
    const detail = error instanceof Deno.errors.NotFound
      ? "there is no such program, or it is not executable"
      : messageOf(error).replace(/^Failed to spawn .*?: | \(os error.*/gs, "");
    return { kind: "not started", detail, lastWords: "" };
  }
}

async function watch(current: Child | undefined): Promise<void> {
  child = current;
  await leash.write(new TextEncoder().encode(`${child?.pid ?? 0}\n`));
}

async function ask(child: Child, text: string): Promise<Action | Failure> {
  if (hasAnswered && child.answers.length > 0) return fail(child, "unasked", child.answers[0]);
  child.send(text);
  const timeoutMs = hasAnswered ? timeouts.moveMs : timeouts.startMs;
  const heard = await child.listen(timeoutMs);
  if (heard !== "answered") return fail(child, heard, `${timeoutMs} ms`);
  const answer = child.answers.shift()!;
  const action = actionNamed(answer);
  if (action === undefined) return fail(child, "nonsense", answer);
  hasAnswered = true;
  child.relay();
  return action;
}

/** A program that speaks JSON one way tends to quote its answer. */
function actionNamed(answer: string): Action | undefined {
  const name = answer.toLowerCase().replace(/^"(.*)"$/, "$1");
  const action = (ACTION_NAMES as readonly string[]).indexOf(name);
  return action < 0 ? undefined : action as Action;
}

async function fail(child: Child, kind: Failure["kind"], subject: string): Promise<Failure> {
  const { status: { signal, code }, lastWords } = await child.kill();
  await watch(undefined);
  if (kind === "exited") return { kind, detail: signal ?? `status ${code}`, lastWords };
  return { kind, detail: kind === "timed out" ? subject : quoted(subject), lastWords };
}
