import type { Checkpoint } from "./checkpoint.ts";
import type { Crew } from "./crew.ts";
import { noLosses } from "./learner.ts";
import type { MetricsRow } from "./metrics.ts";
import { rolloutSize } from "./plan.ts";
import type { RunFolder } from "./run_folder.ts";
import { addUp, emptyTally, isAtLeastAsGood, type Tally } from "./tally.ts";

const ROWS = 100;
const CHECKPOINT_EVERY_SECONDS = 3;
/** The best and the last weights meet on this many times the usual validation games. */
const PLAY_OFF_ROUNDS = 3;

/** Who hears of a run's progress, and what stops it early. */
export interface Oversight {
  readonly onProgress?: (report: ProgressReport) => void;
  /** Makes the run save a checkpoint and stop. */
  readonly signal?: AbortSignal;
}

/** Where a run stands. */
export interface ProgressReport {
  /** From 0 to 1. */
  readonly progress: number;
  readonly steps: number;
  /** The latest scores on the validation seeds. */
  readonly validation?: { readonly winRate: number; readonly meanLength: number };
}

/** Iterates until the budget is spent or the signal comes, validating and saving on the way. */
export async function runSchedule(
  run: Checkpoint,
  crew: Crew,
  folder: RunFolder,
  { onProgress, signal }: Oversight,
): Promise<void> {
  const { plan, plan: { budget, hyper } } = run;
  const startSeconds = performance.now() / 1000 - run.seconds;
  let savedSeconds = run.seconds;
  await crew.start(run.optimiser, run.shards);
  // A model that the run goes on from may be better than anything that follows.
  if (plan.from && run.rows.length === 0) addRow(run, await validateLatest(run, crew));

  while (run.progress < 1 && !signal?.aborted) {
    const before = run.progress;
    run.sinceLastRow = addUp([run.sinceLastRow, await crew.iterate(before)]);
    run.steps += rolloutSize(plan);
    run.seconds = performance.now() / 1000 - startSeconds;
    run.progress = Math.min(
      1,
      "steps" in budget ? run.steps / budget.steps : run.seconds / 60 / budget.minutes,
    );

    // Validations come closer together at first, when most changes.
    const isDue = passesMark(Math.sqrt(before), Math.sqrt(run.progress), hyper.validations);
    const validation = isDue ? await validateLatest(run, crew) : undefined;
    if (validation || passesMark(before, run.progress, ROWS)) {
      addRow(run, validation);
      folder.saveMetrics(run);
    }
    if (run.progress === 1) await playOff(run, crew);
    onProgress?.({ progress: run.progress, steps: run.steps, validation: latestScores(run.rows) });
    if (run.seconds - savedSeconds < CHECKPOINT_EVERY_SECONDS) continue;
    await save(run, crew, folder);
    savedSeconds = run.seconds;
  }
  await save(run, crew, folder);
}

/** Whether going from one share to another passes one of some evenly spaced marks. */
function passesMark(from: number, to: number, marks: number): boolean {
  return Math.floor(to * marks) > Math.floor(from * marks);
}

function addRow(run: Checkpoint, validation?: Tally): void {
  run.rows.push({ steps: run.steps, training: run.sinceLastRow, validation });
  run.sinceLastRow = { ...noLosses(), ...emptyTally() };
}

/** A tie goes to the later weights, which have had more time to settle. */
async function validateLatest(run: Checkpoint, crew: Crew): Promise<Tally> {
  const { weights } = await crew.optimiser();
  const validation = await crew.validate(weights, 0, run.plan.hyper.validationGames);
  if (!run.best.validation || isAtLeastAsGood(validation, run.best.validation)) {
    run.best = { weights, steps: run.steps, validation };
  }
  return validation;
}

/** The best of many short trials was partly lucky, so it must beat the last weights on new seeds. */
async function playOff(run: Checkpoint, crew: Crew): Promise<void> {
  if (run.best.steps === run.steps) return;
  const { validationGames } = run.plan.hyper;
  const { weights } = await crew.optimiser();
  const trial = (weights: Float32Array): Promise<Tally> =>
    crew.validate(weights, validationGames, PLAY_OFF_ROUNDS * validationGames);
  if (!isAtLeastAsGood(await trial(weights), await trial(run.best.weights))) return;
  run.best = { weights, steps: run.steps, validation: run.rows.at(-1)!.validation };
}

function latestScores(rows: readonly MetricsRow[]): ProgressReport["validation"] {
  const tally = rows.findLast((row) => row.validation)?.validation;
  return tally && { winRate: tally.wins / tally.games, meanLength: tally.length / tally.games };
}

async function save(run: Checkpoint, crew: Crew, folder: RunFolder): Promise<void> {
  run.optimiser = await crew.optimiser();
  run.shards = await crew.shards();
  folder.save(run);
}
