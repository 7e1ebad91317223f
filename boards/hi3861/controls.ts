import { Controls } from "../../engine/controls.ts";
import { Action, turned } from "../../engine/direction.ts";

/** `a` turns left and `b` right. Both count from the last move, so the last press wins. */
export const CONTROLS: Controls = new Controls(
  ["a", "b"],
  (button, heading) => turned(heading, button === "a" ? Action.left : Action.right),
);
