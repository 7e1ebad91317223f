import { dirname, join, relative, resolve } from "node:path";
import * as v from "valibot";
import { boardNamed, DEFAULT_BOARD } from "../boards/list.ts";
import { readSettings } from "../boards/setup_files.ts";
import type { SetupData } from "../engine/board.ts";
import { choose } from "../support/choices.ts";
import { MB, readText, writeWhole } from "../support/files.ts";
import { within } from "../support/input_error.ts";
import { checked, parseJson } from "../support/json.ts";
import { HYPERPARAMETER_NAMES } from "./hyperparameters.ts";
import type { Plan } from "./plan.ts";
import type { Recipe } from "./recipe.ts";

export const CONFIG_FILE = "config.json";
export const CODE_FILES = { encoder: "encoder.ts", reward: "reward.ts" } as const;

const WHAT = 'a config file ({"learningRate": 0.003, ...})';
const path = v.optional(v.string());
const FILE = v.looseObject({
  board: v.optional(v.string()),
  settings: v.optional(v.record(v.string(), v.unknown())),
  seed: v.optional(v.number()),
  steps: v.optional(v.number()),
  minutes: v.optional(v.number()),
  encoder: path,
  reward: path,
  from: path,
});

/** Reads `--config`. Keys are flags' names in any spelling, and paths start at the file's folder. */
export function readConfig(file: string): { home?: SetupData; recipe: Recipe } {
  const text = readText(file, 1 * MB);
  const folder = dirname(file);
  const names = [...Object.keys(FILE.entries), ...HYPERPARAMETER_NAMES];
  return within(file, () => {
    const typed = checked(v.record(v.string(), v.unknown()), parseJson(text, WHAT), WHAT);
    const entries = Object.entries(typed)
      .map(([key, value]) => [choose("key", key.replace(/[-_ ]/g, ""), names), value]);
    const { board, settings, seed, steps, minutes, encoder, reward, from, ...hyperparameters } =
      checked(FILE, Object.fromEntries(entries), WHAT);
    const near = (given?: string): string | undefined => given && resolve(folder, given);
    const named = boardNamed(board ?? DEFAULT_BOARD);
    return {
      home: (board ?? settings) === undefined
        ? undefined
        : { board: named.name, settings: readSettings(named, settings ?? {}, folder) },
      recipe: {
        ...{ seed, steps, minutes, hyperparameters, reward: near(reward), from: near(from) },
        encoder: /[\\/.]/.test(encoder ?? "") ? near(encoder) : encoder,
      },
    };
  });
}

/** Saves the full set, with copies of the user's code, so that `--config` can repeat the run. */
export function writeConfig(folder: string, plan: Plan): void {
  const { board, settings, seed, budget, hyper, encoder, rewardCode, from } = plan;
  const copy = (name: string, code?: string): string | undefined => {
    if (code === undefined) return undefined;
    writeWhole(join(folder, name), code);
    return `./${name}`;
  };
  const config = {
    ...{ board, seed, ...budget },
    encoder: copy(CODE_FILES.encoder, encoder.code) ?? encoder.name,
    reward: copy(CODE_FILES.reward, rewardCode),
    from: from && relative(folder, from.folder),
    ...hyper,
    settings,
  };
  writeWhole(join(folder, CONFIG_FILE), JSON.stringify(config, null, 2) + "\n");
}
