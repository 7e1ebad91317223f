import { setTimeout as sleep } from "node:timers/promises";
import { isModulePath } from "../boards/board_module.ts";
import { percent } from "../support/numbers.ts";
import { commandLine } from "./common/commands.ts";
import { exitOnInterrupt, ExitStatus } from "./common/exit.ts";
import { readFlags } from "./common/flags.ts";
import { note, report } from "./common/output.ts";
import { Progress } from "./common/progress.ts";
import { trainCommand, type TrainFlags } from "./train/flags.ts";
import { newRun, resumedRun } from "./train/prepare.ts";
import { runInWords } from "./train/summary.ts";

/** After Ctrl-C, how long the run may take to reach a checkpoint before the last one must do. */
const GRACE_MS = 4000;

export async function run(args: string[]): Promise<number> {
  const command = trainCommand();
  const flags = readFlags<TrainFlags>(command, args);
  const { out, start } = flags.resume
    ? await resumedRun(command, flags)
    : await newRun(command, flags);

  using bar = new Progress("Training");
  const say = (message: string): void => {
    bar[Symbol.dispose]();
    note(message);
  };
  const board = isModulePath(flags.board ?? "") ? ["--board", flags.board!] : [];
  const howToGoOn = `To go on: ${commandLine("train", ...board, "--out", out, "--resume")}`;
  const stop = new AbortController();
  exitOnInterrupt(async () => {
    stop.abort();
    await sleep(GRACE_MS);
    say(`Stopped at the last checkpoint. ${howToGoOn}`);
  });

  const result = await start({
    workers: flags.workers,
    tensorboard: flags.tensorboard,
    signal: stop.signal,
    onStage: say,
    onProgress({ progress, steps, validation }): void {
      const scores = validation &&
        `, length ${validation.meanLength.toFixed(1)}, wins ${percent(validation.winRate)}`;
      bar.update(progress, `${(steps / 1e6).toFixed(1)}M steps${scores ?? ""}`);
    },
  });
  if (result === null || stop.signal.aborted) {
    say(`Stopped and saved. ${howToGoOn}`);
    return ExitStatus.interrupted;
  }
  bar[Symbol.dispose]();
  report(flags.json, result, () => runInWords(result));
  return ExitStatus.done;
}
