import { BUILT_IN_AGENTS, EXEC_PREFIX } from "./spec.ts";

/** A folder as it has to be typed, so as not to be taken for a built-in agent, a program or a flag. */
export function typedFolder(folder: string): string {
  const isMisread = BUILT_IN_AGENTS.includes(folder.toLowerCase()) ||
    folder.startsWith(EXEC_PREFIX) || folder.startsWith("-");
  return isMisread ? `./${folder}` : folder;
}
