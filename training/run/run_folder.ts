import { dirname, isAbsolute, join, relative } from "node:path";
import { WEIGHTS_FILE } from "../../agents/neural/layers_model.ts";
import { MODEL_FILE, saveModel } from "../../agents/neural/model.ts";
import { isExported } from "../../agents/neural/quantised_model.ts";
import type { Warn } from "../../agents/agent.ts";
import type { AgentSpec } from "../../agents/spec.ts";
import { writeAtomic } from "../../support/atomic_file.ts";
import { exists, MB, readText, withFileErrors } from "../../support/files.ts";
import { InputError } from "../../support/input_error.ts";
import { codeCopies, CONFIG_FILE } from "../config/config_file.ts";
import { layerSizes, type ResolvedConfig } from "../config/resolved_config.ts";
import type { Checkpoint, Snapshot } from "./checkpoint.ts";
import { loadCheckpoint, saveCheckpoint } from "./checkpoint_file.ts";
import { metricsCsv } from "./metrics.ts";
import { eventFilesIn, TensorBoardLog } from "./tensorboard.ts";

/** What a run writes. */
export const RUN_FILES = {
  checkpoint: "checkpoint.json",
  metrics: "metrics.csv",
  curve: "curve.png",
  gif: "best.gif",
  replay: "best.replay.json",
  result: "result.json",
  firmware: "mcs51.board.json",
} as const;

const MODELS = ["best", "last"];
const LOCK_FILE = ".lock";
const EVERY_FILE = [
  ...Object.values(RUN_FILES),
  CONFIG_FILE,
  ...MODELS.flatMap((model) => [join(model, MODEL_FILE), join(model, WEIGHTS_FILE)]),
];

/** The first of `base`, `base-2`, `base-3`... that does not exist. */
export function nextFreeFolder(base: string): string {
  let number = 1;
  while (exists(numbered(base, number))) number++;
  return numbered(base, number);
}

/** Of `base`, `base-2`, `base-3`..., the one whose checkpoint was written last. */
export function latestFolder(base: string): string {
  const parent = dirname(base);
  const checkpointOf = (folder: string): string => join(folder, RUN_FILES.checkpoint);
  const savedAt = (folder: string): number => Number(Deno.statSync(checkpointOf(folder)).mtime);
  const runs = (exists(parent) ? [...Deno.readDirSync(parent)] : [])
    .map(({ name }) => join(parent, name))
    .filter((folder) => folder.replace(/-\d+$/, "") === base && exists(checkpointOf(folder)));
  return runs.sort((a, b) => savedAt(b) - savedAt(a))[0] ?? base;
}

function numbered(base: string, number: number): string {
  return number === 1 ? base : `${base}-${number}`;
}

/** A run's folder, which no other run can use until this one lets go or dies. */
export class RunFolder implements Disposable {
  readonly path: string;
  readonly #lock: Deno.FsFile;
  readonly #warn: Warn;
  readonly #complaints = new Set<string>();
  #tensorBoard: TensorBoardLog | undefined;

  constructor(path: string, warn: Warn = () => {}) {
    this.path = path;
    this.#warn = warn;
    this.#lock = withFileErrors("write in", path, () => {
      Deno.mkdirSync(path, { recursive: true });
      return Deno.openSync(this.file(LOCK_FILE), { create: true, write: true });
    });
    // The system holds this lock, so it goes with the process, even after `kill -9`.
    if (!this.#lock.tryLockSync(true)) {
      this.#lock.close();
      throw new InputError(`another run is using ${path}. Wait for it, or choose another --out.`);
    }
    this.#removeDrafts();
  }

  /** The best model, as an agent. */
  get best(): AgentSpec {
    return { label: "best", kind: "model", source: this.file("best") };
  }

  file(name: string): string {
    return join(this.path, name);
  }

  /** Makes room for a new run. Files that it would not write are left alone. */
  clear(config: ResolvedConfig, force: boolean): void {
    if (isExported(this.path)) {
      throw new InputError(
        `${this.path} holds a model that was exported to C. Choose another --out.`,
      );
    }
    const source = config.from?.folder ?? "";
    if (isAbsolute(source) && ["", ...MODELS].includes(relative(this.path, source))) {
      throw new InputError(
        "this run would overwrite the model that it goes on from. Choose another --out.",
      );
    }
    // A file that already is the run's copy of the user's code may stay.
    const otherCode = codeCopies(config)
      .filter(([name, code]) =>
        exists(this.file(name)) && readText(this.file(name), 1 * MB) !== code
      )
      .map(([name]) => name);
    const found = [...EVERY_FILE, ...otherCode, ...eventFilesIn(this.path)].map((name) =>
      this.file(name)
    ).filter(exists);
    if (found.length > 0 && !force) {
      throw new InputError(
        `${this.path} already holds a run (${
          found[0]
        }). Add --resume to go on with it or --force to ` +
          "overwrite it, or choose another --out.",
      );
    }
    for (const path of found) withFileErrors("remove", path, () => Deno.removeSync(path));
  }

  loadCheckpoint(): Checkpoint {
    return loadCheckpoint(this.file(RUN_FILES.checkpoint));
  }

  /** The checkpoint goes first: everything else can be written again from it. */
  save(checkpoint: Checkpoint): void {
    const { config, best, steps, optimiser: { weights } } = checkpoint;
    saveCheckpoint(this.file(RUN_FILES.checkpoint), checkpoint);
    this.#saveModel("best", config, best);
    this.#saveModel("last", config, { weights, steps });
    this.saveMetrics(checkpoint);
  }

  /** From now on, saves the metrics for TensorBoard too: if asked to, or if the run already did. */
  useTensorBoard(isAsked: boolean): void {
    if (isAsked || eventFilesIn(this.path).length > 0) {
      this.#tensorBoard = new TensorBoardLog(this.path);
    }
  }

  /** A spreadsheet may be holding the file, which is no reason to stop: the checkpoint has every row. */
  saveMetrics(run: Checkpoint): void {
    const csv = metricsCsv(run.config.hyper.method, run.rows);
    this.#tryTo(() => writeAtomic(this.file(RUN_FILES.metrics), csv));
    this.#tryTo(() => this.#tensorBoard?.update(run));
  }

  [Symbol.dispose](): void {
    this.#lock.close();
  }

  #tryTo(write: () => void): void {
    try {
      write();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (this.#complaints.has(error.message)) return;
      this.#complaints.add(error.message);
      this.#warn(`${error.message} The run goes on. Its next save, or --resume, tries again.`);
    }
  }

  #saveModel(name: string, config: ResolvedConfig, { weights, steps }: Snapshot): void {
    const { board, settings, encoder, seed, budget, hyper, from, rewardCode } = config;
    const reward = rewardCode === undefined ? "built-in" : "custom";
    saveModel(this.file(name), {
      board,
      settings,
      encoder,
      network: { sizes: layerSizes(config), weights },
      training: {
        steps,
        seed,
        budget,
        reward,
        from: from?.hash,
        maps: config.maps,
        sides: config.sides,
        hyperparameters: hyper,
      },
    });
  }

  /** A run that was killed may have left some. */
  #removeDrafts(): void {
    for (const folder of [this.path, ...MODELS.map((model) => this.file(model))].filter(exists)) {
      withFileErrors("write in", folder, () => {
        for (const { name } of Deno.readDirSync(folder)) {
          if (/^\..+\.\d+\.part$/.test(name)) Deno.removeSync(join(folder, name));
        }
      });
    }
  }
}
