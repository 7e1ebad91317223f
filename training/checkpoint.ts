import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import * as v from "valibot";
import { MB, readText, writeWhole } from "../support/files.ts";
import { InputError, within } from "../support/input_error.ts";
import { checked, checkFormat, parseJson } from "../support/json.ts";
import type { OptimiserState } from "./adam.ts";
import type { Losses } from "./learner.ts";
import type { MetricsRow } from "./metrics.ts";
import type { Plan } from "./plan.ts";
import type { ShardState } from "./shard.ts";
import type { Tally } from "./tally.ts";

const FORMAT = "snakerig-checkpoint";
const VERSION = 1;
const WHAT = "a checkpoint";
const MAX_FILE_BYTES = 500 * MB;

/** The weights that have done best on the validation seeds. */
export interface Best {
  readonly weights: Float32Array;
  readonly steps: number;
  readonly validation?: Tally;
}

/** A whole run between two iterations. */
export interface Checkpoint {
  readonly plan: Plan;
  steps: number;
  /** Wall time so far, over all sittings. */
  seconds: number;
  /** From 0 to 1. At 1 the run has learned all that it will, and has chosen its best. */
  progress: number;
  optimiser: OptimiserState;
  /** Empty before the first iteration. */
  shards: readonly ShardState[];
  best: Best;
  readonly rows: MetricsRow[];
  /** What the next row will report. */
  sinceLastRow: Losses & Tally;
}

/** Writes JSON in which each array of floats is base64, under a checksum. */
export function saveCheckpoint(path: string, checkpoint: Checkpoint): void {
  const run = JSON.stringify(checkpoint, (_key, value: unknown) => {
    if (!(value instanceof Float32Array)) return value;
    return {
      float32: Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString("base64"),
    };
  });
  const text = `{"format":"${FORMAT}","version":${VERSION},"sha256":"${
    checksum(run)
  }","run":${run}}\n`;
  writeWhole(path, text, { durable: true });
}

export function loadCheckpoint(path: string): Checkpoint {
  const text = readText(path, MAX_FILE_BYTES);
  return within(path, () => {
    const file = parseJson(text, WHAT);
    checkFormat(file, FORMAT, VERSION, WHAT);
    const { sha256, run } = checked(v.object({ sha256: v.string(), run: v.unknown() }), file, WHAT);
    const runText = JSON.stringify(run);
    if (checksum(runText) !== sha256) {
      throw new InputError("this checkpoint is damaged. Start a new run --from its last/ model.");
    }
    return JSON.parse(
      runText,
      (_key, value) =>
        typeof value?.float32 === "string"
          ? new Float32Array(new Uint8Array(Buffer.from(value.float32, "base64")).buffer)
          : value,
    );
  });
}

function checksum(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}
