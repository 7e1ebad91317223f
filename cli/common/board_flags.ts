import { Option } from "commander";
import { boardNamed, BOARDS, DEFAULT_BOARD } from "../../boards/list.ts";
import { setUp } from "../../boards/setup.ts";
import { readBoardFile, readSettings } from "../../boards/setup_files.ts";
import type { Setup, SetupData } from "../../engine/board.ts";
import { exists, looksLikePath } from "../../support/files.ts";
import { InputError, quoted } from "../../support/input_error.ts";
import { commandLine } from "./commands.ts";
import { repeatedFlag } from "./flags.ts";

export interface BoardFlags {
  readonly board?: string;
  readonly set?: readonly string[];
}

/** What `--board` takes, for help texts. */
export const BOARD_CHOICES = `${BOARDS.map((board) => board.name).join(", ")}, or a JSON file`;

export function boardFlag(): Option {
  return new Option("--board <NAME>", `${BOARD_CHOICES} (default: ${DEFAULT_BOARD})`);
}

export function setFlag(): Option {
  return repeatedFlag("--set <key=value>", `change a setting; see ${commandLine("boards")} NAME`);
}

/** The values of `--set`, as typed. */
export function typedSettings(assignments: readonly string[] = []): Record<string, string> {
  return Object.fromEntries(assignments.map((assignment) => {
    const equals = assignment.indexOf("=");
    if (equals < 1) {
      throw new InputError(`--set ${quoted(assignment)}: write key=value, as in food=uniform.`);
    }
    return [assignment.slice(0, equals).trim(), assignment.slice(equals + 1).trim()];
  }));
}

/**
 * The board that `--board` names or describes. `home` is what a model or a replay brought: its
 * board is the default, and on that board so are its settings.
 */
export async function chosenBoard(typed: string | undefined, home?: SetupData): Promise<SetupData> {
  const name = typed ?? home?.board ?? DEFAULT_BOARD;
  const isBuiltIn = BOARDS.some((board) => board.name === name.toLowerCase());
  if (!isBuiltIn && (exists(name) || looksLikePath(name))) return await readBoardFile(name);
  const board = boardNamed(name).name;
  return { board, settings: home?.board === board ? home.settings : {} };
}

/** A board with typed settings laid over its own. */
export function withSettings({ board, settings }: SetupData, typed: Record<string, string>): Setup {
  return setUp(board, { ...settings, ...readSettings(boardNamed(board), typed) });
}

/** The setup that `--board` and `--set` ask for. */
export async function chosenSetup(flags: BoardFlags, home?: SetupData): Promise<Setup> {
  return withSettings(await chosenBoard(flags.board, home), typedSettings(flags.set));
}
