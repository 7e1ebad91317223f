import { markdownOf } from "../bench/output/markdown.ts";
import { LEGEND, type Section, sectionsOf } from "../bench/output/sections.ts";
import { planOf } from "../bench/plan.ts";
import { playPlan } from "../bench/run/play_plan.ts";
import type { Ledger } from "../bench/stats/ledger.ts";
import { type Benchmark, summarise } from "../bench/stats/summary.ts";
import { WholeFile, withFileErrors, writeWhole } from "../support/files.ts";
import { InputError } from "../support/input_error.ts";
import { grouped } from "../support/numbers.ts";
import { checkWritable } from "../support/writable.ts";
import { type BenchFlags, readBenchFlags } from "./bench/flags.ts";
import { chosenJobs } from "./bench/jobs.ts";
import { type SavedGame, saveWorst } from "./bench/worst.ts";
import { exitOnInterrupt } from "./common/exit.ts";
import { note, report } from "./common/output.ts";
import { Progress } from "./common/progress.ts";
import { table } from "./common/table.ts";

export async function run(args: string[]): Promise<void> {
  const flags = readBenchFlags(args);
  const { shard, keepWorst, replays } = flags;
  exitOnInterrupt();
  const obtainLedger = flags.merge ? await merging(flags.merge, flags) : await playing(flags);
  // A path that cannot be written is refused now, and not after hours of play.
  if (flags.report !== undefined) checkWritable(flags.report);
  if (replays !== undefined) {
    withFileErrors("write", replays, () => Deno.mkdirSync(replays, { recursive: true }));
  }

  const ledger = await obtainLedger();
  const benchmark = summarise(ledger, shard);
  const worst = replays === undefined ? [] : await saveWorst(ledger, keepWorst!, replays, flags);
  if (flags.report !== undefined) await writeReport(flags.report, ledger, benchmark);
  const document = {
    ...benchmark,
    results: benchmark.results.map((result, place) => ({ ...result, worst: worst[place] })),
    shard: shard && (await import("../bench/shards/shard_file.ts")).shardField(ledger, shard),
  };
  report(
    flags.json,
    document,
    () => inWords(sectionsOf(ledger.plan, benchmark), benchmark, worst, flags),
  );
  for (const path of [flags.csv, flags.report]) if (path !== undefined) note(`Wrote ${path}.`);
  if (shard && !flags.json) note("This is one shard. To merge it, save its output with --json.");
}

/** Checks what is to be played, and returns what plays it. */
async function playing(flags: BenchFlags): Promise<() => Promise<Ledger>> {
  const { workers, shard, trustCode, moveTimeout: moveTimeoutMs } = flags;
  // The report shows each agent's worst game, and any shards may be merged into one.
  const keepWorst = flags.keepWorst ?? (flags.report !== undefined || shard ? 1 : 0);
  const plan = planOf(await chosenJobs(flags), { ...flags, keepWorst });
  return async () => {
    using csv = flags.csv === undefined ? null : new WholeFile(flags.csv);
    const rows = csv &&
      new (await import("../bench/output/csv.ts")).CsvWriter(plan, (bytes) => csv.write(bytes));
    using progress = new Progress("Playing");
    const ledger = await playPlan(plan, {
      ...{ workers, shard, trustCode, moveTimeoutMs, warn: note },
      onProgress: (share, board) => progress.update(share, board),
      onBatch: (batch) => rows?.add(batch),
    });
    csv?.commit();
    return ledger;
  };
}

async function merging(paths: readonly string[], flags: BenchFlags): Promise<() => Ledger> {
  const ledger = (await import("../bench/shards/merge.ts")).mergeShards(paths);
  if ((flags.keepWorst ?? 0) <= ledger.plan.keepWorst) return () => ledger;
  throw new InputError(
    `the shards kept only ${ledger.plan.keepWorst} of the worst games. Ask for no more, or run ` +
      `them again with --keep-worst ${flags.keepWorst}.`,
  );
}

async function writeReport(path: string, ledger: Ledger, benchmark: Benchmark): Promise<void> {
  const { reportPage } = await import("../bench/output/report/page.ts");
  using progress = new Progress("Drawing");
  progress.update(0);
  writeWhole(path, await reportPage(ledger, benchmark, (share) => progress.update(share)));
}

function inWords(
  sections: readonly Section[],
  { results, timing }: Benchmark,
  worst: readonly SavedGame[][],
  { markdown }: BenchFlags,
): string {
  const kept = worst.flat().map(({ replay, outcome, length, steps, command }) =>
    `${replay}: ${outcome} at length ${length} after ${grouped(steps)} steps\n  ${command}`
  ).join("\n");
  if (markdown) return markdownOf(sections) + (kept && `\n\n${kept.replace(/^/gm, "    ")}`);
  const steps = results.reduce((sum, result) => sum + result.steps, 0);
  return [
    ...sections.flatMap(({ title, about, tables }) => [
      `${title}: ${about}`,
      ...tables.map(({ head, rows }) => table(head, rows, 1)),
    ]),
    ...kept ? [kept] : [],
    `${LEGEND}\n${grouped(steps)} steps in ${timing.seconds.toFixed(1)} s.`,
  ].join("\n\n");
}
