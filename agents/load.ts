import type { Setup, SetupData } from "../engine/board.ts";
import type { Agent } from "./agent.ts";
import { scriptedAgent, type ScriptedName } from "./scripted/list.ts";
import { type AgentSpec, parseAgentSpec } from "./spec.ts";

/** How long a user's agent may think about one move, unless the user says otherwise. */
export const DEFAULT_MOVE_TIMEOUT_MS = 5000;

/** How to treat an agent that does not come with snakerig. */
export interface LoadOptions {
  /** For modules and programs. */
  readonly moveTimeoutMs?: number;
  /** Lets a model run the encoder that it carries. */
  readonly trustCode?: boolean;
  /** Hears what the user should know, such as that a map has no Hamiltonian cycle. */
  readonly warn?: (message: string) => void;
}

/** An agent that is ready to play. Call its `close` when done. */
export interface LoadedAgent {
  readonly agent: Agent;
  /** Identifies a model's weights. */
  readonly modelHash?: string;
}

/** Makes the agent that `spec` names, for games of `setup`. */
export async function loadAgent(
  spec: AgentSpec,
  setup: Setup,
  options: LoadOptions = {},
): Promise<LoadedAgent> {
  const { moveTimeoutMs = DEFAULT_MOVE_TIMEOUT_MS, trustCode = false, warn = () => {} } = options;
  switch (spec.kind) {
    case "scripted":
      return { agent: await scriptedAgent(spec.source as ScriptedName, setup.grid, warn) };
    case "shipped":
    case "model": {
      const { loadNeuralAgent } = await import("./neural/load.ts");
      return loadNeuralAgent(spec, setup, { trustCode, warn });
    }
    case "module":
    case "program": {
      const { startExternalAgent } = await import("./external/start.ts");
      return { agent: await startExternalAgent(spec, moveTimeoutMs) };
    }
  }
}

/**
 * Makes any agent that `--agent` accepts. Call its `close` when done, if it has one.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { Runner, setUp } from "../mod.ts";
 * const setup = setUp("at89c51");
 * assert.equal(new Runner(setup, await openAgent("cycle", setup)).play(0), "won");
 * ```
 */
export async function openAgent(spec: string, setup: Setup, options?: LoadOptions): Promise<Agent> {
  return (await loadAgent(parseAgentSpec(spec), setup, options)).agent;
}

/** The board and settings that a model's folder was trained on. Other agents have none. */
export async function homeOf(spec: AgentSpec): Promise<SetupData | undefined> {
  if (spec.kind !== "model") return undefined;
  const { modelHome } = await import("./neural/load.ts");
  return modelHome(spec.source);
}
