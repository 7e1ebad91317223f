import { setTimeout } from "node:timers/promises";

const EVERY_MS = 40;
let lastMs = 0;

/** Lets the event loop run, and so Ctrl-C be seen, if it has not for a while. */
export async function yieldToEventLoop(): Promise<void> {
  if (performance.now() - lastMs < EVERY_MS) return;
  await setTimeout(); // `setImmediate` comes back before signals are looked at.
  lastMs = performance.now();
}
