import { dirname, join, relative, resolve } from "node:path";
import * as v from "valibot";
import { GENERAL_MODEL, isShippedName } from "../../agents/neural/shipped.ts";
import { SHIPPED_MODEL } from "../../agents/spec.ts";
import { boardNamed } from "../../boards/list.ts";
import { mapChoice } from "../../boards/maps/map_setting.ts";
import { readSettings } from "../../boards/setup_files.ts";
import type { Settings } from "../../engine/setting.ts";
import { writeAtomic } from "../../support/atomic_file.ts";
import { choose, renamedFields } from "../../support/choices.ts";
import { looksLikePath, MB, readParsed } from "../../support/files.ts";
import { within } from "../../support/input_error.ts";
import { checked, parseJson } from "../../support/json.ts";
import { HYPERPARAMETER_NAMES } from "./hyperparameters.ts";
import type { ResolvedConfig } from "./resolved_config.ts";
import type { TrainConfig } from "./train_config.ts";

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
  fromScratch: v.optional(v.boolean()),
  maps: v.optional(v.array(v.union([v.string(), v.number(), v.array(v.string())]))),
  sides: v.optional(v.array(v.number())),
});

/** What a config file asks for. */
export interface ConfigFile {
  readonly board?: string;
  readonly asked: TrainConfig;
  /** Its settings, for the board that is chosen in the end. Those of another board do not apply. */
  settingsFor(board: string): Settings;
}

/** Reads `--config`. Keys may be spelled like flags, and paths start at the file's folder. */
export function readConfig(file: string): ConfigFile {
  return readParsed(file, 1 * MB, (text) => parseConfig(text, file));
}

function parseConfig(text: string, file: string): ConfigFile {
  const folder = dirname(file);
  const names = [...Object.keys(FILE.entries), ...HYPERPARAMETER_NAMES];
  const typed = checked(v.record(v.string(), v.unknown()), parseJson(text, WHAT), WHAT);
  const entries = renamedFields(typed, (key) => choose("key", key.replace(/[-_ ]/g, ""), names));
  const {
    board,
    settings = {},
    seed,
    steps,
    minutes,
    encoder,
    reward,
    from,
    fromScratch,
    maps,
    sides,
    ...hyperparameters
  } = checked(FILE, Object.fromEntries(entries), WHAT);
  const near = (given?: string): string | undefined => given && resolve(folder, given);
  const nameOrPath = (given?: string): string | undefined =>
    looksLikePath(given ?? "") ? near(given) : given;
  return {
    board,
    settingsFor: (chosen) =>
      (board?.toLowerCase() ?? chosen) === chosen
        ? within(file, () => readSettings(boardNamed(chosen), settings, folder))
        : {},
    asked: {
      seed,
      steps,
      minutes,
      hyperparameters,
      sides,
      fromScratch,
      maps: maps?.map((map) =>
        typeof map === "string" && mapChoice(1).namesFile!(map) ? near(map)! : map
      ),
      reward: nameOrPath(reward),
      from: from && isShippedName(from) ? from : near(from),
      encoder: nameOrPath(encoder),
    },
  };
}

/** The name and text of each file in which a run keeps a copy of the user's code. */
export function codeCopies(
  { encoder, rewardCode }: ResolvedConfig,
): [name: string, code: string][] {
  return Object.entries({ [ENCODER_COPY]: encoder.code, [REWARD_COPY]: rewardCode })
    .filter((copy): copy is [string, string] => copy[1] !== undefined);
}

/** Saves the full set, with copies of the user's code, so that `--config` can repeat the run. */
export function writeConfig(folder: string, config: ResolvedConfig): void {
  const { board, settings, seed, budget, hyper, encoder, rewardCode, from } = config;
  for (const [name, code] of codeCopies(config)) writeAtomic(join(folder, name), code);
  const json = {
    board,
    seed,
    ...budget,
    encoder: encoder.code === undefined ? encoder.name : `./${ENCODER_COPY}`,
    reward: rewardCode && `./${REWARD_COPY}`,
    from: from &&
      ([SHIPPED_MODEL, GENERAL_MODEL].includes(from.folder)
        ? from.folder
        : `./${relative(folder, from.folder)}`),
    ...hyper,
    settings,
    sides: config.sides,
    maps: config.maps,
  };
  writeAtomic(join(folder, CONFIG_FILE), JSON.stringify(json, null, 2) + "\n");
}
