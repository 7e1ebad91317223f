import { type Action, ACTIONS, type Direction, DIRECTIONS, turned } from "./direction.ts";

/** A button's place in its board's list of buttons. */
export type Button = number;

/** A board's key handler: the direction that is pending after a press. */
export type KeyRule = (button: string, heading: Direction, pending: Direction) => Direction;

/**
 * A board's buttons, and what they do to the snake's course.
 *
 * The key rule is turned into tables once, because a branch on each press is a branch that the
 * processor cannot predict.
 */
export class Controls {
  /** The buttons' names. */
  declare readonly buttons: readonly string[];
  /** Stands for pressing nothing. */
  declare readonly none: Button;
  declare private readonly pendings: Uint8Array;
  readonly #buttonFor = new Uint8Array(16);

  constructor(buttons: readonly string[], rule: KeyRule) {
    this.buttons = buttons;
    this.none = buttons.length;
    this.pendings = new Uint8Array(16 * (buttons.length + 1)).map((_, slot) => {
      const [button, heading, pending] = [
        slot >> 4,
        DIRECTIONS[slot >> 2 & 3],
        DIRECTIONS[slot & 3],
      ];
      return button === this.none ? pending : rule(buttons[button], heading, pending);
    });
    for (const heading of DIRECTIONS) {
      for (const action of ACTIONS) {
        const wanted = turned(heading, action);
        this.#buttonFor[4 * heading + action] = wanted === heading
          ? this.none
          : buttons.findIndex((name) => rule(name, heading, heading) === wanted);
      }
    }
  }

  /** The button called `name`. */
  button(name: string): Button {
    const button = this.buttons.indexOf(name);
    if (button < 0) throw new RangeError(`No button "${name}"; use ${this.buttons.join(", ")}.`);
    return button;
  }

  /** The press that carries out an agent's action: `none` for going straight. */
  buttonFor(heading: Direction, action: Action): Button {
    return this.#buttonFor[heading << 2 | action];
  }

  /** The direction that is pending after a press. */
  pendingAfter(button: Button, heading: Direction, pending: Direction): Direction {
    return this.pendings[button << 4 | heading << 2 | pending] as Direction;
  }
}
