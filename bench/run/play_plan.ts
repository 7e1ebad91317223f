import type { LoadOptions } from "../../agents/load.ts";
import { InputError } from "../../support/input_error.ts";
import { WorkerPool } from "../../support/worker_pool.ts";
import { gamesOfShard, type Plan, type Shard } from "../plan.ts";
import { addBatch, type Ledger, newLedger } from "../stats/ledger.ts";
import { type PlayedBatch, playedBatches } from "./batches.ts";
import { Faults } from "./faults.ts";
import type { Pool } from "./worker.ts";

/** How to go about a plan. None of this changes what a game comes to, timeouts aside. */
export interface PlayOptions extends LoadOptions {
  /** Threads. Default: all cores. */
  readonly workers?: number;
  /** Default: all games. */
  readonly shard?: Shard;
  /** Told the share of the games that is done, from 0 to 1, and the board in hand. */
  readonly onProgress?: (share: number, board: string) => void;
  /** Shown every batch, in the order of the games. */
  readonly onBatch?: (batch: PlayedBatch) => void;
}

/** Plays a plan's games on worker threads. `warn` also hears of each agent's first fault. */
export async function playPlan(plan: Plan, options: PlayOptions = {}): Promise<Ledger> {
  const { shard = { index: 1, count: 1 }, moveTimeoutMs, trustCode, warn = () => {} } = options;
  const startMs = performance.now();
  const sizes = plan.arenas.map(({ games }) => gamesOfShard(games, shard))
    .map(([first, end]) => end - first);
  if (plan.arenas.some(({ games }) => games < shard.count)) {
    throw new InputError(`there are fewer games than the ${shard.count} shards. Raise --games.`);
  }
  const workers = Math.min(options.workers ?? navigator.hardwareConcurrency, Math.max(1, ...sizes));
  using pool: Pool = new WorkerPool(new URL("worker.ts", import.meta.url), workers);
  const [introductions] = await pool.askAll("open", plan, { moveTimeoutMs, trustCode });
  new Set(introductions.flat().flatMap(({ warnings }) => warnings)).forEach((text) => warn(text));

  const ledger = newLedger(plan, introductions.map((arena) => arena.map((seat) => seat.identity)));
  const faults = new Faults(warn);
  for await (const batch of playedBatches(pool, workers, plan, shard)) {
    const { board, agents } = plan.arenas[batch.arena];
    const { tallies } = ledger.arenas[batch.arena];
    addBatch(ledger, batch);
    for (const [seat, { firstFault }] of batch.notes.entries()) {
      faults.review(agents[seat], board, firstFault, tallies[seat], sizes[batch.arena]);
    }
    options.onBatch?.(batch);
    const share = tallies[0].games / sizes[batch.arena];
    options.onProgress?.((batch.arena + share) / sizes.length, board);
  }
  await pool.askAll("close");
  ledger.seconds = (performance.now() - startMs) / 1000;
  return ledger;
}
