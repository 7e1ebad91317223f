import { dirname, join, relative, resolve } from "node:path";
import * as v from "valibot";
import { SHIPPED_MODEL } from "../agents/spec.ts";
import { boardNamed } from "../boards/list.ts";
import { readSettings } from "../boards/setup_files.ts";
import type { Settings } from "../engine/setting.ts";
import { choose } from "../support/choices.ts";
import { looksLikePath, MB, readText, writeWhole } from "../support/files.ts";
import { within } from "../support/input_error.ts";
import { checked, parseJson } from "../support/json.ts";
import { HYPERPARAMETER_NAMES } from "./hyperparameters.ts";
import type { Plan } from "./plan.ts";
import type { Recipe } from "./recipe.ts";

export const CONFIG_FILE = "config.json";
const ENCODER_COPY = "encoder.ts";
const REWARD_COPY = "reward.ts";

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

/** What a config file asks for. */
export interface Config {
  readonly board?: string;
  readonly recipe: Recipe;
  /** Its settings, for the board that is chosen in the end. Those of another board do not apply. */
  settingsFor(board: string): Settings;
}

/** Reads `--config`. Keys may be spelled like flags, and paths start at the file's folder. */
export function readConfig(file: string): Config {
  const text = readText(file, 1 * MB);
  const folder = dirname(file);
  const names = [...Object.keys(FILE.entries), ...HYPERPARAMETER_NAMES];
  return within(file, () => {
    const typed = checked(v.record(v.string(), v.unknown()), parseJson(text, WHAT), WHAT);
    const entries = Object.entries(typed)
      .map(([key, value]) => [choose("key", key.replace(/[-_ ]/g, ""), names), value]);
    const {
      board,
      settings = {},
      seed,
      steps,
      minutes,
      encoder,
      reward,
      from,
      ...hyperparameters
    } = checked(FILE, Object.fromEntries(entries), WHAT);
    const near = (given?: string): string | undefined => given && resolve(folder, given);
    const own = board === undefined ? undefined : boardNamed(board).name;
    return {
      board: own,
      settingsFor: (chosen) =>
        (own ?? chosen) === chosen
          ? within(file, () => readSettings(boardNamed(chosen), settings, folder))
          : {},
      recipe: {
        ...{ seed, steps, minutes, hyperparameters, reward: near(reward) },
        from: from === SHIPPED_MODEL ? from : near(from),
        encoder: looksLikePath(encoder ?? "") ? near(encoder) : encoder,
      },
    };
  });
}

/** The name and text of each file in which a run keeps a copy of the user's code. */
export function codeCopies({ encoder, rewardCode }: Plan): [name: string, code: string][] {
  return Object.entries({ [ENCODER_COPY]: encoder.code, [REWARD_COPY]: rewardCode })
    .filter((copy): copy is [string, string] => copy[1] !== undefined);
}

/** Saves the full set, with copies of the user's code, so that `--config` can repeat the run. */
export function writeConfig(folder: string, plan: Plan): void {
  const { board, settings, seed, budget, hyper, encoder, rewardCode, from } = plan;
  for (const [name, code] of codeCopies(plan)) writeWhole(join(folder, name), code);
  const config = {
    ...{ board, seed, ...budget },
    encoder: encoder.code === undefined ? encoder.name : `./${ENCODER_COPY}`,
    reward: rewardCode && `./${REWARD_COPY}`,
    from: from &&
      (from.folder === SHIPPED_MODEL ? from.folder : `./${relative(folder, from.folder)}`),
    ...hyper,
    settings,
  };
  writeWhole(join(folder, CONFIG_FILE), JSON.stringify(config, null, 2) + "\n");
}
