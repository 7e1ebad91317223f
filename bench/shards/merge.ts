import { setUp } from "../../boards/setup.ts";
import { InputError, quoted, within } from "../../support/input_error.ts";
import { gamesOfShard } from "../plan.ts";
import { type Ledger, mergeLedger } from "../stats/ledger.ts";
import { readShard, type ShardFile } from "./shard_file.ts";

/** The ledger that one unsharded run would have had. The files may come in any order. */
export function mergeShards(paths: readonly string[]): Ledger {
  const first = readShard(paths[0]);
  within(first.path, () => checkRules(first.ledger));
  const pathOf = new Map<number, string>();
  for (const [place, path] of paths.entries()) {
    const shard = place === 0 ? first : readShard(path);
    checkSameRun(first, shard);
    within(path, () => checkGames(shard));
    if (pathOf.has(shard.index)) {
      throw new InputError(
        `shard ${shard.index}/${shard.count} is given twice: ${pathOf.get(shard.index)} and ` +
          `${path}. Leave one out.`,
      );
    }
    pathOf.set(shard.index, path);
    if (place > 0) mergeLedger(first.ledger, shard.ledger);
  }
  const missing = Array.from({ length: first.count }, (_, place) => place + 1)
    .filter((index) => !pathOf.has(index));
  if (missing.length === 0) return first.ledger;
  const list = missing.slice(0, 10).map((index) => `${index}/${first.count}`).join(", ");
  throw new InputError(
    missing.length === 1
      ? `shard ${list} is missing. Run it, and add its file.`
      : `${missing.length} shards are missing: ${list}${missing.length > 10 ? "..." : "."} ` +
        "Run them, and add their files.",
  );
}

/** Replays and reports play the shards' games again, so their rules must be ours. */
function checkRules({ plan }: Ledger): void {
  for (const { board, settings, rulesVersion } of plan.arenas) {
    const ours = setUp(board, settings).board.rulesVersion;
    if (rulesVersion === ours) continue;
    throw new InputError(
      `it was played under version ${rulesVersion} of ${board}'s rules, and this snakerig has ` +
        `version ${ours}. Merge with the release that made it.`,
    );
  }
}

function checkGames(shard: ShardFile): void {
  const { plan, arenas } = shard.ledger;
  const isAsPlayed = shard.index <= shard.count && plan.arenas.every(({ games }, place) => {
    const [first, end] = gamesOfShard(games, shard);
    return arenas[place]?.tallies[0]?.games === end - first;
  });
  if (!isAsPlayed) throw new InputError("this shard is damaged. Run it again.");
}

function checkSameRun(one: ShardFile, other: ShardFile): void {
  const [ours, theirs] = [one, other].map(factsOf);
  for (const [fact, value] of ours) {
    if (JSON.stringify(value) === JSON.stringify(theirs.get(fact))) continue;
    throw new InputError(
      `${one.path} and ${other.path} are from different runs: they do not match in ${fact} ` +
        `(${quoted(value)} against ${quoted(theirs.get(fact))}). Give every shard the same flags.`,
    );
  }
}

/** All that must be equal in the shards of one run, by the name that a message gives it. */
function factsOf({ count, ledger: { plan, arenas } }: ShardFile): Map<string, unknown> {
  const facts = new Map<string, unknown>([
    ["the number of shards", count],
    ["the seed", plan.seed],
    ["the boards", plan.arenas.map(({ board }) => board)],
    ["--keep-worst", plan.keepWorst],
  ]);
  plan.arenas.forEach(({ board, settings, rulesVersion, games, stall, agents }, place) => {
    const ofArena = {
      "the games": games,
      "the rules version": rulesVersion,
      ...Object.fromEntries(
        Object.entries(settings).map(([key, to]) => [`the setting ${key}`, to]),
      ),
      "the stall limit": stall,
      "the agents": agents.map(({ label }) => label),
      "the agents' specs": agents.map(({ source }) => source),
      "the models' hashes": arenas[place]?.identities.map(({ modelHash }) => modelHash),
    };
    const where = plan.arenas.length > 1 ? ` of board ${place + 1}, ${board}` : "";
    for (const [fact, value] of Object.entries(ofArena)) facts.set(fact + where, value);
  });
  return facts;
}
