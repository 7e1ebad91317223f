import { type Command, Option } from "commander";
import { playPresses } from "../agents/key_script.ts";
import { homeOf, loadAgent } from "../agents/load.ts";
import { Runner } from "../agents/runner.ts";
import { parseAgentSpec } from "../agents/spec.ts";
import { defaultStall } from "../agents/stall.ts";
import { MAX_SEED, mixSeed, Stream } from "../engine/seeds.ts";
import { loadKeys } from "../replays/keys_file.ts";
import type { Replay } from "../replays/replay.ts";
import { saveReplay } from "../replays/write.ts";
import { messageOf } from "../support/input_error.ts";
import {
  AGENT_CHOICES,
  type AgentFlags,
  moveTimeoutFlag,
  stallFlag,
  trustCodeFlag,
} from "./common/agent_flags.ts";
import { boardFlag, type BoardFlags, chosenSetup, setFlag } from "./common/board_flags.ts";
import { integerFlag, newCommand, readFlags, seedFlag } from "./common/flags.ts";
import { gameFields, gameInWords } from "./common/game_summary.ts";
import { note, report } from "./common/output.ts";

interface Flags extends BoardFlags, AgentFlags {
  readonly agent: string;
  readonly keys?: string;
  readonly seed: number;
  readonly game: number;
  readonly record?: string;
  readonly json?: boolean;
}

function playCommand(): Command {
  return newCommand("play", "--board pico --set map=2 --record game.json", "--keys keys.txt")
    .addOption(boardFlag())
    .addOption(setFlag())
    .option("--agent <SPEC>", AGENT_CHOICES, "champion")
    .addOption(
      new Option("--keys <FILE>", "play lines of STEP BUTTON...")
        .conflicts(["agent", "moveTimeout", "trustCode"]),
    )
    .addOption(seedFlag())
    .addOption(integerFlag("--game <I>", "play game I of the benchmark", 0, MAX_SEED).default(0))
    .addOption(stallFlag())
    .addOption(moveTimeoutFlag())
    .addOption(trustCodeFlag())
    .option("--record <FILE>", "save the replay");
}

export async function run(args: string[]): Promise<void> {
  const flags = readFlags<Flags>(playCommand(), args);
  const replay = flags.keys === undefined
    ? await playAgent(flags)
    : await playKeys(flags.keys, flags);
  if (flags.record !== undefined) saveReplay(flags.record, replay);
  report(flags.json, gameFields(replay), () => gameInWords(replay));
}

async function playKeys(path: string, flags: Flags): Promise<Replay> {
  const setup = await chosenSetup(flags);
  const gameSeed = mixSeed(Stream.benchmark, flags.seed, flags.game);
  const stall = flags.stall ?? defaultStall(setup.grid);
  return playPresses(setup, gameSeed, loadKeys(path, setup.board), stall);
}

async function playAgent(flags: Flags): Promise<Replay> {
  const { seed, stall, moveTimeout: moveTimeoutMs, trustCode } = flags;
  const spec = parseAgentSpec(flags.agent);
  const setup = await chosenSetup(flags, await homeOf(spec));
  const { agent } = await loadAgent(spec, setup, { moveTimeoutMs, trustCode, warn: note });
  const onFault = (error: unknown): void => note(`${spec.label}: ${messageOf(error)}`);
  try {
    return new Runner(setup, agent, { seed, stall, onFault }).record(flags.game, spec.label);
  } finally {
    await agent.close?.();
  }
}
