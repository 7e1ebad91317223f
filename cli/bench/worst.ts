import { join } from "node:path";
import { DEFAULT_MOVE_TIMEOUT_MS } from "../../agents/load.ts";
import type { AgentSpec } from "../../agents/spec.ts";
import { defaultStall } from "../../agents/stall.ts";
import { type Ending, replayOf } from "../../bench/kept_games.ts";
import type { Arena } from "../../bench/plan.ts";
import type { Ledger } from "../../bench/stats/ledger.ts";
import { changedSettings, setUp } from "../../boards/setup.ts";
import { breathe } from "../../support/breath.ts";
import { saveReplay } from "../../replays/write.ts";
import { writeWhole } from "../../support/files.ts";
import { commandLine } from "../common/commands.ts";
import type { BenchFlags } from "./flags.ts";

/** One of the worst games, as it was saved. */
export interface SavedGame extends Ending {
  readonly replay: string;
  /** Plays the game again with the agent itself. */
  readonly command: string;
}

/** Saves each result's `count` worst games in `folder`, and returns them in the results' order. */
export async function saveWorst(
  { plan, arenas }: Ledger,
  count: number,
  folder: string,
  flags: BenchFlags,
): Promise<SavedGame[][]> {
  const stemFor = fileStems();
  const saved: SavedGame[][] = [];
  for (const [place, arena] of plan.arenas.entries()) {
    const arenaStem = stemFor(arena.board);
    for (const [seat, spec] of arena.agents.entries()) {
      const stem = stemFor(`${arenaStem}-${spec.label}`);
      const args = [
        ...boardArgs(arena, spec, join(folder, "boards", `${arenaStem}.json`)),
        ...["--agent", spec.label === spec.source ? spec.source : `${spec.label}=${spec.source}`],
        ...runArgs(arena, flags),
      ];
      const games: SavedGame[] = [];
      for (const kept of arenas[place].tallies[seat].worst.slice(0, count)) {
        const { game, outcome, steps, length } = kept;
        const replay = join(folder, `${stem}-game-${game}.json`);
        saveReplay(replay, replayOf(kept, arena, plan.seed, spec.label));
        const command = commandLine("play", ...args, "--seed", plan.seed, "--game", game);
        games.push({ game, outcome, steps, length, replay, command });
        await breathe();
      }
      saved.push(games);
    }
  }
  return saved;
}

/** Turns labels into parts of file names that are safe, and distinct even where case is ignored. */
function fileStems(): (name: string) => string {
  const taken = new Set<string>();
  return (name) => {
    const base = name.toLowerCase().replace(/[^\p{L}\d]+/gu, "-").slice(0, 60).replace(/-$/, "");
    let stem = base;
    for (let number = 2; taken.has(stem); number++) stem = `${base}-${number}`;
    taken.add(stem);
    return stem;
  };
}

/** A drawn map cannot be typed, and a model would bring other defaults: they get a board file. */
function boardArgs({ board, settings }: Arena, spec: AgentSpec, boardFile: string): string[] {
  const changes = Object.entries(changedSettings(setUp(board, settings)));
  const hasDrawing = changes.some(([, to]) => Array.isArray(to) && typeof to[0] === "string");
  if (!hasDrawing && spec.kind !== "model") {
    return ["--board", board, ...changes.flatMap(([name, to]) => ["--set", `${name}=${to}`])];
  }
  writeWhole(boardFile, JSON.stringify({ board, settings }, null, 1) + "\n");
  return ["--board", boardFile];
}

function runArgs({ board, settings, stall }: Arena, flags: BenchFlags): (string | number)[] {
  return [
    ...stall === defaultStall(setUp(board, settings).grid) ? [] : ["--stall", stall],
    ...flags.moveTimeout === DEFAULT_MOVE_TIMEOUT_MS ? [] : ["--move-timeout", flags.moveTimeout],
    ...flags.trustCode ? ["--trust-code"] : [],
  ];
}
