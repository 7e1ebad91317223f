/**
 * Whether an agent is started `detached`, in a process group that can be killed as one. On Windows
 * that would open console windows, and take it out of the job that Deno ends with snakerig.
 */
export const HAS_PROCESS_GROUPS: boolean = Deno.build.os !== "windows";

/** Kills a running agent's process, with whatever it has started in turn. */
export function killTree(pid: number): void {
  if (HAS_PROCESS_GROUPS) return killGroup(pid);
  new Deno.Command("taskkill", { args: ["/pid", String(pid), "/t", "/f"] }).outputSync();
}

/**
 * Kills what is left of an agent that may have ended. Windows finds a tree only through a living
 * parent, and soon gives the id to another program, so there this does nothing.
 */
export function killGroup(pid: number): void {
  try {
    if (HAS_PROCESS_GROUPS) Deno.kill(-pid, "SIGKILL");
  } catch {
    // All of it has ended by itself.
  }
}
