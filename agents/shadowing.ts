// A built-in agent's name wins over a folder of that name, which is then reached as ./NAME.

import { exists } from "../support/files.ts";
import { BUILT_IN_AGENTS, EXEC_PREFIX } from "./spec.ts";

/** A folder as it has to be typed, so as not to be taken for a built-in agent, a program or a flag. */
export function typedFolder(folder: string): string {
  const isMisread = isBuiltIn(folder) || folder.startsWith(EXEC_PREFIX) || folder.startsWith("-");
  return isMisread ? `./${folder}` : folder;
}

/** What to tell a user who has a folder with a built-in agent's name. Nothing for any other. */
export function shadowWarning(name: string): string | undefined {
  if (!isBuiltIn(name) || !exists(name)) return undefined;
  return `${name} means the built-in agent. For the folder of that name, write ./${name}.`;
}

function isBuiltIn(name: string): boolean {
  return BUILT_IN_AGENTS.includes(name.toLowerCase());
}
