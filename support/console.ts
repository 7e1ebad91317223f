import process from "node:process";

/** Keeps what a user's encoder or reward logs on this thread out of our standard output. */
export function sendConsoleToStderr(): void {
  let replacement: unknown;
  // Made on first use, since most runs never log and should not wait for it.
  Object.defineProperty(globalThis, "console", {
    get: () =>
      replacement ??= new (process.getBuiltinModule("node:console").Console)(process.stderr),
  });
}
