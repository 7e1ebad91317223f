import type { LoadedAgent } from "../../agents/load.ts";
import { setUp } from "../../boards/setup.ts";
import type { Plan } from "../plan.ts";
import type { PlayedBatch } from "../run/batches.ts";
import {
  addNotes,
  addPairedRows,
  addRows,
  mergePairTally,
  mergeTally,
  newPairTally,
  newTally,
  type PairTally,
  type Tally,
} from "./tally.ts";

/** What tells one model from another of the same name. */
export type Identity = Omit<LoadedAgent, "agent">;

/** The accounts of one arena. The first two lists go by seat. */
export interface ArenaLedger {
  readonly identities: readonly Identity[];
  readonly tallies: readonly Tally[];
  readonly pairs: readonly PairTally[];
}

/** The exact accounts of a run or of a shard, from which every statistic follows. */
export interface Ledger {
  readonly plan: Plan;
  readonly arenas: readonly ArenaLedger[];
  /** Wall-clock time. */
  seconds: number;
}

export function newLedger(plan: Plan, identities: readonly (readonly Identity[])[]): Ledger {
  const arenas = plan.arenas.map(({ board, settings, agents }, place) => {
    const { winLength } = setUp(board, settings);
    const seats = [...agents.keys()];
    return {
      identities: identities[place],
      tallies: seats.map(() => newTally(winLength)),
      pairs: seats.flatMap((one) => seats.slice(one + 1).map((other) => newPairTally(one, other))),
    };
  });
  return { plan, arenas, seconds: 0 };
}

export function addBatch({ plan, arenas }: Ledger, batch: PlayedBatch): void {
  const { tallies, pairs } = arenas[batch.arena];
  tallies.forEach((tally, seat) => {
    addRows(tally, batch, seat);
    addNotes(tally, batch.notes[seat], plan.keepWorst);
  });
  for (const pair of pairs) addPairedRows(pair, batch);
}

/** Adds another shard of the same plan. */
export function mergeLedger(ledger: Ledger, other: Ledger): void {
  ledger.seconds += other.seconds;
  ledger.arenas.forEach(({ tallies, pairs }, place) => {
    const more = other.arenas[place];
    tallies.forEach((tally, seat) => mergeTally(tally, more.tallies[seat], ledger.plan.keepWorst));
    pairs.forEach((pair, index) => mergePairTally(pair, more.pairs[index]));
  });
}
