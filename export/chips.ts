import type { Setup } from "../engine/board.ts";

/** The most that a piece of C takes, in bytes. */
export interface Cost {
  readonly code: number;
  readonly data: number;
  readonly stack: number;
}

/** A kind of processor, and how a policy is built for it. */
export interface Chip {
  readonly kind: "8051" | "32-bit";
  /** The size of the weights that it multiplies quickly. */
  readonly bits: 8 | 16;
  /** The compilers that the costs of code and stack were measured with. */
  readonly compilers: string;
  /** `best_action()` with these hidden layers, less its tables, values and stack. */
  networkCost(hidden: readonly number[]): Omit<Cost, "stack">;
  /** The most RAM that a policy's variables can be in, however much the chip has. */
  readonly reachableRam: number;
  /** What the game takes besides its snake. */
  readonly firmware: Room;
}

/** Flash and RAM, in bytes. */
export interface Room {
  readonly flashBytes: number;
  readonly ramBytes: number;
}

const MCS51: Chip = {
  kind: "8051",
  bits: 8,
  compilers: "sdcc 4.2",
  networkCost: (hidden) =>
    hidden.some((units) => units > 255)
      ? { code: 200 + 320 * hidden.length, data: 16 }
      : { code: 150 + 210 * hidden.length, data: hidden.length > 1 ? 8 : 6 },
  reachableRam: 120,
  // The eight registers, the food, and the snake's length and direction.
  firmware: { flashBytes: 1536, ramBytes: 12 },
};

const THIRTY_TWO_BIT: Chip = {
  kind: "32-bit",
  bits: 16,
  compilers: "gcc 12.2 -Os for Cortex-M0+ and RV32IMC",
  networkCost: ({ length }) => ({ code: 100 + 150 * length, data: 2 * length }),
  reachableRam: Infinity,
  // A generous guess at a vendor's SDK, which in the Hi3861's case includes Wi-Fi and a kernel.
  firmware: { flashBytes: 1_048_576, ramBytes: 196_608 },
};

/** The kind of a board's processor. Only an 8051 has so little RAM. */
export function chipOf({ board }: Setup): Chip {
  return board.memory.ramBytes <= 256 ? MCS51 : THIRTY_TWO_BIT;
}

/** What a board's game leaves for a policy, unless its maker knows better. */
export function roomOn(setup: Setup, given: Partial<Room> = {}): Room {
  const { board: { memory }, winLength } = setup;
  const { firmware, reachableRam } = chipOf(setup);
  const spareRam = Math.max(memory.ramBytes - firmware.ramBytes - 2 * winLength, 0);
  return {
    flashBytes: given.flashBytes ?? memory.flashBytes - firmware.flashBytes,
    ramBytes: Math.min(given.ramBytes ?? spareRam, reachableRam),
  };
}
