import type { Action } from "../../engine/direction.ts";
import type { Outcome } from "../../engine/outcome.ts";
import type { View } from "../../engine/view.ts";
import { InputError } from "../../support/input_error.ts";
import type { Agent } from "../agent.ts";
import type { AgentSpec } from "../spec.ts";
import { errorFor } from "./failures.ts";
import { launchOf } from "./launch.ts";
import { Mailbox } from "./mailbox.ts";
import type { Failure, PipeRequest } from "./pipes_worker.ts";
import { type AgentEvent, endEvent, moveEvent, positionMessage, startEvent } from "./protocol.ts";

/** A program may have a framework and a model to load before its first answer. */
const START_TIMEOUT_MS = 20_000;

/** Starts a user's module or program as a child process. Call the agent's `close` when done. */
export async function startExternalAgent(
  spec: AgentSpec,
  moveTimeoutMs: number,
  startTimeoutMs: number = Math.max(START_TIMEOUT_MS, moveTimeoutMs),
): Promise<Agent> {
  const launch = launchOf(spec);
  const timeouts = { moveMs: moveTimeoutMs, startMs: startTimeoutMs };
  const mailbox = new Mailbox<Action | Failure>();
  const pipes = new Worker(new URL("pipes_worker.ts", import.meta.url), { type: "module" });
  const post = (request: PipeRequest): void => pipes.postMessage(request);
  const request = (request: PipeRequest): Promise<Failure | undefined> =>
    new Promise((resolve) => {
      pipes.onmessage = ({ data }) => resolve(data);
      post(request);
    });
  let hasAnswered = false;
  /** A game's `start` goes out with its first `move`, or with its `end` if it has no move. */
  let unsent = "";

  const agent = {
    start(view: View, agentSeed: number, game: number): void {
      unsent = line(startEvent(view, agentSeed, game));
    },
    decide(view: View): Action {
      post({ type: "ask", text: unsent + line(moveEvent(view)) });
      unsent = "";
      const answer = mailbox.take();
      if (typeof answer !== "number") throw errorFor(answer, spec, hasAnswered);
      hasAnswered = true;
      return answer;
    },
    end(view: View, outcome: Outcome): void {
      const position = spec.kind === "module" ? positionMessage(view) : undefined;
      post({ type: "tell", text: unsent + line({ ...endEvent(view, outcome), position }) });
      unsent = "";
    },
    async close(): Promise<void> {
      await request({ type: "close" });
      pipes.terminate();
    },
  };

  const failure = await request({ type: "open", launch, timeouts, memory: mailbox.memory });
  if (!failure) return agent;
  await agent.close();
  throw new InputError(
    `cannot start ${launch.program}: ${failure.detail}. Check the path, and name the ` +
      `interpreter, as in "exec:python3 mine.py". The command does not go through a shell.`,
  );
}

function line(event: AgentEvent): string {
  return JSON.stringify(event) + "\n";
}
