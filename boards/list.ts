import type { Board } from "../engine/board.ts";
import { choose } from "../support/choices.ts";
import { at89c51 } from "./at89c51/board.ts";
import { hi3861 } from "./hi3861/board.ts";
import { pico } from "./pico/board.ts";

/** Every board. */
export const BOARDS: readonly Board[] = [pico, at89c51, hi3861];

/** The board that commands use when none is named. */
export const DEFAULT_BOARD: string = hi3861.name;

/** The board called `name`, in any letter case. */
export function boardNamed(name: string): Board {
  const names = BOARDS.map((board) => board.name);
  return BOARDS[names.indexOf(choose("board", name, names))];
}
