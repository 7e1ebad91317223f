import type { Command } from "commander";
import type { ComparisonChart } from "../render/charts/comparison.ts";
import { loadChart } from "../render/charts/load.ts";
import { writeAtomic } from "../support/atomic_file.ts";
import { choose } from "../support/choices.ts";
import { exists } from "../support/files.ts";
import { InputError, quoted } from "../support/input_error.ts";
import { grouped, minutesAndSeconds, percent } from "../support/numbers.ts";
import { bandOf, X_AXES, type XAxis } from "../training/compare/bands.ts";
import {
  comparisonWarnings,
  groupRuns,
  type GroupSummary,
  type RunGroup,
  summaryOf,
} from "../training/compare/run_groups.ts";
import { loadRun, type SavedRun } from "../training/compare/saved_run.ts";
import { newCommand, parsedFlag, readFlags, refuseFlags, repeatedFlag } from "./common/flags.ts";
import { noteOnce, report } from "./common/output.ts";
import { checkPngPath } from "./common/png_path.ts";
import { table } from "./common/table.ts";

const MAX_RUNS = 200;
const MAX_LABELS = 24;

/** What is drawn unless `--metric` says otherwise. */
const USUAL_HEADINGS = new Map([
  ["validationMeanLength", "Mean length"],
  ["validationWinRate", "Games won"],
]);

interface Flags {
  readonly out?: string;
  readonly x: XAxis;
  readonly metric?: readonly string[];
  readonly title?: string;
  readonly json?: boolean;
}

function compareCommand(): Command {
  return newCommand(
    "compare",
    "runs/ppo runs/dqn --out methods.png",
    "ppo=runs/ppo-1 ppo=runs/ppo-2 dqn=runs/dqn-1 dqn=runs/dqn-2 --x seconds --out seeds.png",
  )
    .argument("<RUN...>", "folders that train wrote; LABEL=RUN groups the runs of one label")
    .option("--out <FILE.png>", "the chart (default: only the table)")
    .addOption(
      parsedFlag("--x <AXIS>", X_AXES.join(" or "), (typed) => choose("axis", typed, X_AXES))
        .default("steps"),
    )
    .addOption(
      repeatedFlag("--metric <COLUMN>", "a column of metrics.csv, in place of length and wins"),
    )
    .option("--title <TEXT>", "the chart's title");
}

export async function run(args: string[]): Promise<void> {
  const command = compareCommand();
  const flags = readFlags<Flags>(command, args);
  const { out } = flags;
  if (out === undefined) refuseFlags(command, ["x", "metric", "title"], "without --out");
  else checkPngPath(out);
  checkCount(command.args.length, MAX_RUNS, "runs");
  const groups = groupRuns(command.args.map(labelledRun));
  checkCount(groups.length, MAX_LABELS, "labels");
  for (const warning of comparisonWarnings(groups)) noteOnce(warning);
  if (out !== undefined) {
    const chart = chartOf(groups, flags);
    const { drawComparison } = await loadChart(() => import("../render/charts/comparison.ts"));
    writeAtomic(out, drawComparison(chart));
  }
  const summaries = groups.map(summaryOf);
  report(flags.json, { groups: summaries, chart: out ?? null }, () => inWords(summaries, out));
}

function checkCount(count: number, limit: number, what: string): void {
  if (count > limit) throw new InputError(`${count} ${what} are more than the limit of ${limit}.`);
}

/** Reads `RUN` or `LABEL=RUN`. */
function labelledRun(typed: string): { label: string; run: SavedRun } {
  const equals = exists(typed) ? -1 : typed.indexOf("=");
  const folder = typed.slice(equals + 1);
  if (folder === "") throw new InputError(`${quoted(typed)} names no run. Write LABEL=RUN.`);
  const label = equals > 0 ? typed.slice(0, equals) : folder.replace(/(?<=.)[\\/]$/, "");
  return { label, run: loadRun(folder) };
}

function chartOf(groups: readonly RunGroup[], { x, metric, title }: Flags): ComparisonChart {
  const runs = groups.flatMap((group) => group.runs);
  const known = [...new Set(runs.flatMap(({ metrics }) => [...metrics.keys()]))];
  const columns = metric?.map((typed) => choose("metric", typed, known)) ?? USUAL_HEADINGS.keys();
  const plots = [...new Set(columns)].map((column) => ({
    heading: USUAL_HEADINGS.get(column) ?? column,
    isShare: column.endsWith("Rate"),
    bands: groups.map(({ label, runs }) => {
      const band = bandOf(runs, column, x);
      if (band.length === 0) noteOnce(`${quoted(label)} has no ${column} to draw.`);
      return band;
    }),
  }));
  const games = metric ? "" : "Greedy play on validation seeds, with no mask and no search. ";
  const hasBands = groups.some(({ runs }) => runs.length > 1);
  return {
    title: title ?? `Learning ${[...new Set(runs.map(({ board }) => board))].join(", ")}`,
    xAxis: x,
    labels: groups.map(({ label, runs: { length } }) =>
      length > 1 ? `${label} (${length} runs)` : label
    ),
    plots,
    caption: games + (hasBands ? "A line is the mean of its runs, and a band their range." : ""),
  };
}

function inWords(summaries: readonly GroupSummary[], out?: string): string {
  const head = ["", "Method", "Encoder", "Runs", "Steps", "Time", "Mean length", "Range", "Wins"];
  const rows = summaries.map((summary) => {
    const { label, methods, encoders, runs, steps, meanLength, winRate, stepsToWin, timing } =
      summary;
    const finished = runs.filter((run) => run.finished).length;
    return [
      label,
      methods.join(),
      encoders.join(),
      finished < runs.length ? `${finished} of ${runs.length}` : String(finished),
      steps ? grouped(steps.mean) : "-",
      timing.seconds ? minutesAndSeconds(timing.seconds.mean) : "-",
      meanLength?.mean.toFixed(1) ?? "-",
      finished > 1 ? `${meanLength!.min.toFixed(1)} to ${meanLength!.max.toFixed(1)}` : "-",
      winRate ? percent(winRate.mean) : "-",
      stepsToWin ? grouped(stepsToWin.mean) : "-",
    ];
  });
  return [
    table([...head, "Steps to win"], rows, 3),
    "Means over the runs, on each one's held-out games: greedy, with no mask and no search.",
    ...out === undefined ? [] : [`Wrote ${out}.`],
  ].join("\n");
}
