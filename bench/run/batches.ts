import { gamesOfShard, type Plan, type Shard } from "../plan.ts";
import type { SeatNotes } from "./seat.ts";
import { type Batch, newSheet, type Sheet, SHEET_ROWS } from "./sheet.ts";
import type { Pool } from "./worker.ts";

/** Long enough that messages cost little, and short enough that the workers finish together. */
const BATCH_SECONDS = 0.05;
/** How far the other workers may run ahead of a slow batch. This bounds the memory. */
const BATCHES_A_WORKER = 4;

/** A batch that has been played. Its sheet is valid until the next batch is asked for. */
export interface PlayedBatch extends Batch {
  readonly notes: readonly SeatNotes[];
}

/** Has a pool play a shard of a plan, and yields the batches in the order of their games. */
export async function* playedBatches(
  pool: Pool,
  workers: number,
  plan: Plan,
  shard: Shard,
): AsyncGenerator<PlayedBatch> {
  const underWay: Promise<PlayedBatch>[] = [];
  const freeSheets: Sheet[] = [];

  async function* takeOldest(): AsyncGenerator<PlayedBatch> {
    const batch = await underWay.shift()!;
    yield batch;
    freeSheets.push(batch.sheet);
  }

  for (const [arena, { games, agents }] of plan.arenas.entries()) {
    const pace = new Pace(Math.floor(SHEET_ROWS / agents.length));
    let [first, end] = gamesOfShard(games, shard);
    while (first < end) {
      const count = Math.min(pace.batchSize, Math.ceil((end - first) / workers));
      const batch = { arena, first, count, sheet: freeSheets.pop() ?? newSheet() };
      const played = pool.ask("play", batch).then((notes) => {
        pace.learn(count, notes);
        return { ...batch, notes };
      });
      played.catch(() => {}); // A failure is thrown when its turn comes.
      underWay.push(played);
      first += count;
      if (underWay.length >= BATCHES_A_WORKER * workers) yield* takeOldest();
    }
  }
  while (underWay.length > 0) yield* takeOldest();
}

/** Sizes batches by the time that games take, which runs from nanoseconds to seconds. */
class Pace {
  batchSize = 1;
  readonly #largest: number;

  constructor(largest: number) {
    this.#largest = largest;
  }

  learn(games: number, notes: readonly SeatNotes[]): void {
    const seconds = notes.reduce((sum, seat) => sum + seat.seconds, 0);
    // A few games say little about the next, so batches grow by degrees.
    const fitting = Math.ceil(games * Math.min(BATCH_SECONDS / seconds, 16));
    this.batchSize = Math.min(fitting, this.#largest);
  }
}
