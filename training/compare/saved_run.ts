import { join } from "node:path";
import * as v from "valibot";
import type { SetupData } from "../../engine/board.ts";
import { exists, MB, readParsed } from "../../support/files.ts";
import { InputError } from "../../support/input_error.ts";
import { checked, parseJson, SETTINGS_SCHEMA } from "../../support/json.ts";
import { CONFIG_FILE } from "../config/config_file.ts";
import { parseResult, type TrainingResult } from "../run/result.ts";
import { RUN_FILES } from "../run/run_folder.ts";
import { type MetricsTable, parseMetrics } from "./metrics_table.ts";

/** What a run's folder tells of it. */
export interface SavedRun extends SetupData {
  readonly folder: string;
  readonly method: string;
  readonly encoder: string;
  readonly seed: number;
  readonly metrics: MetricsTable;
  /** Once it has finished. */
  readonly result?: TrainingResult;
}

const CONFIG = v.object({
  board: v.string(),
  settings: SETTINGS_SCHEMA,
  method: v.string(),
  encoder: v.string(),
  seed: v.number(),
});

/** Reads a run, which may still be going. This runs none of its code, and needs no checkpoint. */
export function loadRun(folder: string): SavedRun {
  const [config, metrics, result] = [CONFIG_FILE, RUN_FILES.metrics, RUN_FILES.result]
    .map((name) => join(folder, name));
  if (!exists(metrics)) {
    throw new InputError(
      `there is no ${RUN_FILES.metrics} in ${folder}. Name a folder that train wrote.`,
    );
  }
  const what = "a run's config";
  return {
    folder,
    ...readParsed(config, 16 * MB, (text) => checked(CONFIG, parseJson(text, what), what)),
    metrics: readParsed(metrics, 1 * MB, parseMetrics),
    result: exists(result) ? readParsed(result, 16 * MB, parseResult) : undefined,
  };
}
