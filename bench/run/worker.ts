import { loadAgent, type LoadedAgent, type LoadOptions } from "../../agents/load.ts";
import { setUp } from "../../boards/setup.ts";
import { serve, type WorkerPool } from "../../support/worker_pool.ts";
import type { Plan } from "../plan.ts";
import type { Identity } from "../stats/ledger.ts";
import { Seat, type SeatNotes } from "./seat.ts";
import type { Batch } from "./sheet.ts";

/** What loading an agent told of it. */
interface Introduction {
  readonly identity: Identity;
  readonly warnings: string[];
}

const seats: Seat[][] = [];
const loaded = new Map<string, LoadedAgent>();

/** What the main thread can ask of a worker. */
const services = {
  /** Loads every agent, so that a bad one is refused before any game is played. */
  async open(plan: Plan, options: Omit<LoadOptions, "warn">): Promise<Introduction[][]> {
    const introductions: Introduction[][] = [];
    for (const [place, arena] of plan.arenas.entries()) {
      const setup = setUp(arena.board, arena.settings);
      [seats[place], introductions[place]] = [[], []];
      for (const spec of arena.agents) {
        const warnings: string[] = [];
        // A user's process learns the grid with each game, so one serves every board.
        const isProcess = spec.kind === "module" || spec.kind === "program";
        const key = isProcess ? spec.source : String(loaded.size);
        const { agent, ...identity } = loaded.get(key) ??
          await loadAgent(spec, setup, { ...options, warn: (text) => warnings.push(text) });
        loaded.set(key, { agent, ...identity });
        seats[place].push(new Seat(setup, agent, { ...plan, stall: arena.stall }));
        introductions[place].push({ identity, warnings });
      }
    }
    return introductions;
  },

  play({ arena, first, count, sheet }: Batch): SeatNotes[] {
    return seats[arena].map((seat, place) => seat.play(first, count, sheet, place * count));
  },

  async close(): Promise<void> {
    await Promise.all([...loaded.values()].map(({ agent }) => agent.close?.()));
  },
};

/** Threads that run this module. */
export type Pool = WorkerPool<typeof services>;

serve(services);
