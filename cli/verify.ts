import { verifyReplay } from "../replays/playback.ts";
import { loadReplay } from "../replays/read.ts";
import { grouped } from "../support/numbers.ts";
import { oneLine } from "../support/printable.ts";
import { type BoardFlags, boardModuleFlag, loadTypedBoard } from "./common/board_flags.ts";
import { ExitStatus } from "./common/exit.ts";
import { newCommand, readFlags } from "./common/flags.ts";
import { report } from "./common/output.ts";

export async function run(args: string[]): Promise<number> {
  const command = newCommand("verify", "game.json").argument("<REPLAY...>", "replay files")
    .addOption(boardModuleFlag());
  const { json, board } = readFlags<BoardFlags & { json?: boolean }>(command, args);
  await loadTypedBoard(board);
  const replays = command.args.map((file) => {
    const replay = loadReplay(file);
    const mismatch = verifyReplay(replay);
    const { steps, digest } = replay.result;
    const found = { firstBadStep: mismatch?.step ?? null, cause: mismatch?.message ?? null };
    return { file, ok: mismatch === null, steps, digest, ...found };
  });
  const ok = replays.every((replay) => replay.ok);
  const lines = replays.map(({ file, steps, digest, cause }) =>
    `${oneLine(file)}: ${
      cause ? `FAILED, ${cause}` : `ok, ${grouped(steps)} steps, digest ${digest}`
    }`
  );
  report(json, { ok, replays }, () => lines.join("\n"));
  return ok ? ExitStatus.done : ExitStatus.mismatch;
}
