import { Controls } from "../../engine/controls.ts";
import { areParallel, directionNamed } from "../../engine/direction.ts";

/** A key across the heading turns. One along it, forwards or backwards, cancels a pending turn. */
export const CONTROLS: Controls = new Controls(
  ["up", "down", "left", "right", "a", "b"],
  (button, heading, pending) => {
    const wanted = directionNamed(button);
    if (wanted === undefined) return pending;
    return areParallel(wanted, heading) ? heading : wanted;
  },
);
