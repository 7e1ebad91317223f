import { join } from "node:path";
import { typedFolder } from "../../agents/typed_folder.ts";
import type { BenchmarkResult } from "../../bench/stats/results.ts";
import { boardNamed, FIRMWARE_BOARDS } from "../../boards/list.ts";
import { exists } from "../../support/files.ts";
import { grouped, minutesAndSeconds, percent } from "../../support/numbers.ts";
import type { TrainingResult } from "../../training/run/result.ts";
import { RUN_FILES } from "../../training/run/run_folder.ts";
import { boardModuleArgs } from "../common/board_flags.ts";
import { commandLine } from "../common/commands.ts";

/** How a run came out, and what to try next. */
export function runInWords(result: TrainingResult): string {
  const { out, steps, heldOut, heldOutUniform, heldOutByMap = [], timing } = result;
  const pictures = [RUN_FILES.gif, RUN_FILES.curve].map((name) => join(out, name)).filter(exists);
  return [
    `Learned from ${grouped(steps)} steps in ${minutesAndSeconds(timing.seconds)}.`,
    `Held-out score (greedy, no mask, no search): ${scoreInWords(heldOut)}`,
    ...heldOutByMap.slice(1).map((score, at) => `  and on map ${at + 2}: ${scoreInWords(score)}`),
    ...heldOutUniform
      ? [
        "This board has so few different games that training met these. With food=uniform: " +
        scoreInWords(heldOutUniform),
      ]
      : [],
    ...result.onFirmware ? [firmwareInWords(result.onFirmware)] : [],
    ...heldOut.outcomes.hung > 0
      ? [
        `${grouped(heldOut.outcomes.hung)} of those games hung on the board's food rule, which ` +
        "is not the agent's doing. --set food=uniform avoids that.",
      ]
      : [],
    `${pictures.length > 0 ? `See ${pictures.join(" and ")}. ` : ""}Next, try:`,
    ...nextCommands(result).map((line) => `  ${line}`),
  ].join("\n");
}

function firmwareInWords(score: BenchmarkResult): string {
  const { ended, hung, unreadable } = score.outcomes, cutShort = ended + hung + unreadable;
  const cause = cutShort > 0
    ? ` In ${cutShort}, it hung, ended the game or could not be read: check says more.`
    : "";
  const same = score.sameGame ? " They were all the same game." : "";
  return `On the firmware itself: ${scoreInWords(score)}${same}${cause}`;
}

function scoreInWords({ games, winRate, meanLength, meanStepsToWin }: BenchmarkResult): string {
  const pace = meanStepsToWin === null ? "" : `, ${grouped(meanStepsToWin)} steps to win`;
  const length = meanLength.toFixed(1);
  return `won ${percent(winRate)} of ${grouped(games)} games, mean length ${length}${pace}.`;
}

/** A model that loses most of its games is one to study, and not one for a chip. */
function nextCommands(
  { out, board, seed, carriesCode, heldOut, onFirmware }: TrainingResult,
): string[] {
  const moduleArgs = boardModuleArgs(board);
  const agent = [
    ...onFirmware ? ["--board", join(out, RUN_FILES.firmware)] : moduleArgs,
    "--agent",
    typedFolder(out),
    ...carriesCode ? ["--trust-code"] : [],
  ];
  const watchAndCompare = [
    commandLine("play", ...agent, "--watch"),
    commandLine("bench", ...agent, "--agent", "champion", "--seed", seed),
  ];
  if (heldOut.winRate < 0.5 || carriesCode) return watchAndCompare;
  const chipArgs = FIRMWARE_BOARDS.includes(boardNamed(board)) ? [] : ["--chip", "rp2040"];
  const exportArgs = [typedFolder(out), ...moduleArgs, ...chipArgs, "--out", join(out, "c")];
  return [...watchAndCompare, commandLine("export-c", ...exportArgs)];
}
