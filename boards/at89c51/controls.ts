import { Controls } from "../../engine/controls.ts";
import { directionNamed, opposite } from "../../engine/direction.ts";

/** A direction key is ignored if it reverses the last move; of the others the last wins. */
export const CONTROLS: Controls = new Controls(
  ["up", "down", "left", "right", "start"],
  (button, heading, pending) => {
    const wanted = directionNamed(button);
    return wanted === undefined || wanted === opposite(heading) ? pending : wanted;
  },
);
