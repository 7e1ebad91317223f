import { builtInEncoder } from "../agents/neural/encoder_source.ts";
import type { Setup } from "../engine/board.ts";
import { InputError } from "../support/input_error.ts";
import { grouped } from "../support/numbers.ts";
import type { Room } from "./chips.ts";
import { fitsIn, footprintOf } from "./footprint.ts";
import { TINY, type Twin } from "./twins.ts";

const USUAL_HIDDEN = [64, 64];
/** Fewer units than the last of these learn little. */
const TINY_UNITS = [24, 20, 16, 12, 8];

/** What to train instead. */
export interface Smaller {
  readonly encoder: string;
  readonly hidden: readonly number[];
}

/** A policy is too large for its board. */
export class Misfit extends InputError {
  /** The strongest kind of model that would fit, if any would. */
  readonly smaller: Smaller | undefined;

  constructor(setup: Setup, twin: Twin, needed: Room, room: Room) {
    super(
      `the policy does not fit ${setup.board.name}: it needs ${inWords(needed)}, ` +
        `and the game leaves ${inWords(room)}.`,
    );
    const choices = [
      ...twin === TINY ? [] : [{ twin, hidden: USUAL_HIDDEN }],
      ...TINY_UNITS.map((units) => ({ twin: TINY, hidden: [units] })),
    ];
    const choice = choices.find(({ twin, hidden }) =>
      fitsIn(footprintOf(setup, twin, [builtInEncoder(twin.name).size, ...hidden, 2]), room)
    );
    this.smaller = choice && { encoder: choice.twin.name, hidden: choice.hidden };
  }
}

function inWords({ flashBytes, ramBytes }: Room): string {
  return `${grouped(flashBytes)} bytes of flash and ${grouped(ramBytes)} of RAM`;
}
