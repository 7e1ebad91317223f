import type { EncoderSource } from "../agents/neural/encoder_source.ts";
import type { Setup } from "../engine/board.ts";
import { InputError } from "../support/input_error.ts";
import type { Chip, Cost } from "./chips.ts";

/** A built-in encoder in C. It defines `snake_policy`, which fills `inputs` for `best_action`. */
export interface Twin {
  readonly name: string;
  readonly version: number;
  /** Beside the encoder. */
  readonly file: string;
  /** The macros that choose among the encoders in one file. */
  readonly switches: Readonly<Record<string, 0 | 1>>;
  /** No input is further from zero. */
  readonly largestInput: number;
  /** What it takes besides `inputs`. The stack is that of the whole policy. */
  cost(setup: Setup, chip: Chip): Cost;
}

const WINDOW = {
  version: 1,
  file: "window.c",
  largestInput: 127,
  // Its inputs and maps alone rule out an 8051, so the rest was measured on the larger chips only.
  cost: ({ grid }: Setup): Cost => ({ code: 2900, data: 24 + 5 * grid.cellCount, stack: 240 }),
};

/** The twin that fits the least room. */
export const TINY: Twin = {
  name: "tiny",
  version: 1,
  file: "tiny.c",
  switches: {},
  largestInput: 64,
  cost({ grid, settings }, chip): Cost {
    if (chip.kind !== "8051") return { code: 950, data: 8, stack: 96 };
    const wide = Number(settings.winLength > 255);
    return { code: 640 + 110 * Number(grid.wraps) + 30 * wide, data: 8 + wide, stack: 6 + wide };
  },
};

/** A twin for every version of every built-in encoder. */
const TWINS: readonly Twin[] = [
  { ...WINDOW, name: "window", switches: { MIRRORS: 0, SEAMS: 0 } },
  { ...WINDOW, name: "lanes", switches: { MIRRORS: 1, SEAMS: 0 } },
  { ...WINDOW, name: "seams", switches: { MIRRORS: 1, SEAMS: 1 } },
  TINY,
];

/** The twin of a model's encoder. */
export function twinOf({ name, version, code }: EncoderSource): Twin {
  const twin = TWINS.find((known) => known.name === name && known.version === version);
  if (twin && code === undefined) return twin;
  const names = [...new Set(TWINS.map((known) => known.name))].join(", ");
  throw new InputError(
    code === undefined
      ? `this snakerig has no C for version ${version} of the encoder "${name}". Upgrade snakerig.`
      : "the model carries its own encoder, and snakerig cannot turn TypeScript into C. " +
        `Train one with a built-in --encoder: ${names}.`,
  );
}

/** A twin's switches and code. */
export function twinInC({ file, switches }: Twin): string {
  const defines = Object.entries(switches).map(([name, value]) => `#define ${name} ${value}\n`);
  const code = Deno.readTextFileSync(new URL(`../agents/neural/encoders/${file}`, import.meta.url));
  return defines.length > 0 ? `${defines.join("")}\n${code}` : code;
}
