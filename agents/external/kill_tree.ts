/** Kills a process that was started `detached`, with whatever it has started in turn. */
export function killTree(pid: number): void {
  try {
    if (Deno.build.os !== "windows") return Deno.kill(-pid, "SIGKILL");
    new Deno.Command("taskkill", { args: ["/pid", String(pid), "/t", "/f"] }).outputSync();
  } catch {
    // It has ended by itself.
  }
}
