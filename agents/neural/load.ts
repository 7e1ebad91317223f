import { fileURLToPath } from "node:url";
import type { Setup, SetupData } from "../../engine/board.ts";
import { exists } from "../../support/files.ts";
import { InputError, within } from "../../support/input_error.ts";
import type { LoadedAgent, LoadOptions } from "../load.ts";
import type { AgentSpec } from "../spec.ts";
import type { Encoder } from "./encoder.ts";
import { checkDescribes, resolveEncoder } from "./encoder_source.ts";
import { loadModel, type Model, modelHash } from "./model.ts";
import { neuralAgent } from "./neural_agent.ts";

type Trust = Pick<LoadOptions, "trustCode" | "warn">;

/** The folder of a model that comes with snakerig. Each board's own has the board's name. */
export function shippedFolder(name: string): string {
  const folder = fileURLToPath(new URL(`../../models/${name}`, import.meta.url));
  if (exists(folder)) return folder;
  throw new InputError(`no model for ${name} comes with snakerig. Train one, and name its folder.`);
}

/** The board and settings of the model in a folder. */
export function modelHome(folder: string): SetupData {
  const { board, settings } = loadModel(folder);
  return { board, settings };
}

/** A model's encoder, checked against its network and against the board that it is to play. */
export async function encoderOf(
  model: Model,
  label: string,
  setup: Setup,
  { trustCode, warn }: Trust,
): Promise<Encoder> {
  if (model.encoder.code !== undefined) {
    if (!trustCode) {
      throw new InputError(
        `${label} carries code: its own encoder, which would run with your permissions. ` +
          "Read it in model.json, and add --trust-code if you trust it.",
      );
    }
    warn?.(`${label} carries code: running its encoder.`);
  }
  const encoder = await resolveEncoder(model.encoder);
  within(label, () => {
    checkDescribes(encoder, setup.grid);
    if (encoder.size === model.network.sizes[0]) return;
    throw new InputError(
      `the model is damaged: it has ${
        model.network.sizes[0]
      } inputs, and its encoder gives ${encoder.size}.`,
    );
  });
  return encoder;
}

/** The agent for `neural` or for a model's folder. */
export async function loadNeuralAgent(
  spec: AgentSpec,
  setup: Setup,
  trust: Trust,
): Promise<LoadedAgent> {
  const model = loadModel(spec.kind === "shipped" ? shippedFolder(setup.board.name) : spec.source);
  const encoder = await encoderOf(model, spec.source, setup, trust);
  if (model.board !== setup.board.name) {
    trust.warn?.(`${spec.source} learned on ${model.board}, and is playing ${setup.board.name}.`);
  }
  return { agent: neuralAgent(encoder, model.network), modelHash: modelHash(model) };
}
