import { unknownChoice } from "../support/choices.ts";
import { exists, looksLikePath } from "../support/files.ts";
import { InputError, quoted } from "../support/input_error.ts";
import { SCRIPTED_NAMES } from "./scripted/list.ts";

/** The name that stands for each board's shipped model. */
export const SHIPPED_MODEL = "neural";

/** The agents that come with snakerig. */
export const BUILT_IN_AGENTS: readonly string[] = [...SCRIPTED_NAMES, SHIPPED_MODEL];

/** What `--agent` asked for, as plain data. */
export interface AgentSpec {
  /** What results call it. */
  readonly label: string;
  readonly kind: "scripted" | "shipped" | "model" | "module" | "program" | "object";
  /** As typed, less the label: a name, a folder, a module's path, or `exec:COMMAND`. */
  readonly source: string;
}

export const EXEC_PREFIX = "exec:";

/** Reads `SPEC` or `LABEL=SPEC`. */
export function parseAgentSpec(typed: string): AgentSpec {
  const equals = typed.indexOf("=");
  const hasLabel = equals > 0 && !typed.startsWith(EXEC_PREFIX) && !exists(typed);
  const { kind, source } = identify(hasLabel ? typed.slice(equals + 1) : typed);
  return { label: hasLabel ? typed.slice(0, equals) : source, kind, source };
}

/** What to tell a user whose own folder has the name of the built-in agent that they get. */
export function shadowWarning({ kind, source }: AgentSpec): string | undefined {
  const isBuiltIn = kind === "scripted" || kind === "shipped";
  if (!isBuiltIn || !exists(source) || !Deno.statSync(source).isDirectory) return undefined;
  return `${source} means the built-in agent. For the folder of that name, write ./${source}.`;
}

function identify(source: string): Omit<AgentSpec, "label"> {
  const name = source.toLowerCase();
  if (name === SHIPPED_MODEL) return { kind: "shipped", source: name };
  if (BUILT_IN_AGENTS.includes(name)) return { kind: "scripted", source: name };
  if (source.startsWith(EXEC_PREFIX)) return { kind: "program", source };
  if (!exists(source)) {
    if (!looksLikePath(source)) throw unknownChoice("agent", source, BUILT_IN_AGENTS);
    throw new InputError(
      `agent ${quoted(source)}: there is no such file or folder. Check the path.`,
    );
  }
  if (Deno.statSync(source).isDirectory) return { kind: "model", source };
  if (/\.m?[jt]s$/i.test(source)) return { kind: "module", source };
  throw new InputError(
    `agent ${quoted(source)} is neither a TypeScript module nor a model's folder. For a model, ` +
      `name its folder. For a program, use "${EXEC_PREFIX}COMMAND".`,
  );
}
