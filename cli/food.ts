import type { Command } from "commander";
import { homeOf, loadAgent } from "../agents/load.ts";
import { Runner } from "../agents/runner.ts";
import { type AgentSpec, parseAgentSpec } from "../agents/spec.ts";
import { Census } from "../bench/food/census.ts";
import { type Findings, findingsOf } from "../bench/food/findings.ts";
import { foodMap, foodVerdicts } from "../bench/food/words.ts";
import { titleOf } from "../bench/output/sections.ts";
import { MAX_GAMES } from "../bench/plan.ts";
import { setupData } from "../boards/setup.ts";
import type { Setup } from "../engine/board.ts";
import { writeWhole } from "../support/files.ts";
import { InputError, messageOf, quoted } from "../support/input_error.ts";
import { grouped } from "../support/numbers.ts";
import { checkWritable } from "../support/writable.ts";
import {
  AGENT_CHOICES,
  type AgentFlags,
  moveTimeoutFlag,
  stallFlag,
  trustCodeFlag,
} from "./common/agent_flags.ts";
import { boardFlag, type BoardFlags, chosenSetup, setFlag } from "./common/board_flags.ts";
import { integerFlag, newCommand, readFlags, seedFlag } from "./common/flags.ts";
import { note, report } from "./common/output.ts";
import { Progress } from "./common/progress.ts";

interface Flags extends BoardFlags, AgentFlags {
  readonly agent: string;
  readonly games: number;
  readonly seed: number;
  readonly out?: string;
  readonly json?: boolean;
}

function foodCommand(): Command {
  return newCommand(
    "food",
    "--set food=per-axis --out food.png",
    "--board at89c51 --set width=22 --set height=14",
  )
    .addOption(boardFlag())
    .addOption(setFlag())
    .option("--agent <SPEC>", `who plays: ${AGENT_CHOICES}`, "cycle")
    .addOption(integerFlag("--games <N>", "games to sample", 1, MAX_GAMES).default(500))
    .addOption(seedFlag())
    .addOption(stallFlag())
    .addOption(moveTimeoutFlag())
    .addOption(trustCodeFlag())
    .option("--out <FILE>", "draw the heat map as a PNG");
}

export async function run(args: string[]): Promise<void> {
  const flags = readFlags<Flags>(foodCommand(), args);
  const { out, games, seed } = flags;
  if (out !== undefined && !/\.png$/i.test(out)) {
    throw new InputError(`--out ${quoted(out)}: the heat map is a PNG. End its name with .png.`);
  }
  const spec = parseAgentSpec(flags.agent);
  const setup = await chosenSetup(flags, await homeOf(spec));
  if (out !== undefined) checkWritable(out);

  const findings = await sample(setup, spec, flags);
  const title = `${titleOf(setup)}: ${grouped(findings.samples)} foods in ${grouped(games)} ` +
    `games by ${spec.label}`;
  const notes = foodVerdicts(findings, games);
  if (out !== undefined) {
    const { heatMapPng } = await import("../render/charts/heat_map.ts");
    writeWhole(out, heatMapPng({ title, notes, counts: findings.counts, unit: "foods" }));
    note(`Wrote ${out}.`);
  }
  const { board, settings } = setupData(setup);
  report(
    flags.json,
    { board, agent: spec.label, games, ...findings, seed, settings },
    () => [title, foodMap(findings), notes.join("\n")].join("\n\n"),
  );
}

async function sample(setup: Setup, spec: AgentSpec, flags: Flags): Promise<Findings> {
  const { games, seed, stall, moveTimeout: moveTimeoutMs, trustCode } = flags;
  const { agent } = await loadAgent(spec, setup, { moveTimeoutMs, trustCode, warn: note });
  const census = new Census(setup.grid);
  let [faults, hungGames] = [0, 0];
  const onFault = (error: unknown): void => {
    if (faults++ === 0) note(`${spec.label} (later faults are not shown): ${messageOf(error)}`);
  };
  const runner = new Runner(setup, census.watching(agent), { seed, stall, onFault });
  using progress = new Progress("Sampling");
  try {
    for (let game = 0; game < games; game++) {
      if (runner.play(game) === "hung") hungGames++;
      progress.update((game + 1) / games);
    }
  } finally {
    await agent.close?.();
  }
  return findingsOf(census, setup, hungGames);
}
