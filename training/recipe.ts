import { checkDescribes } from "../agents/neural/encoder_source.ts";
import { encoderOf, shippedFolder } from "../agents/neural/load.ts";
import { loadModel, type Model, modelHash } from "../agents/neural/model.ts";
import { SHIPPED_MODEL } from "../agents/spec.ts";
import { defaultStall } from "../agents/stall.ts";
import { setupData } from "../boards/setup.ts";
import type { Setup } from "../engine/board.ts";
import { MAX_SEED } from "../engine/seeds.ts";
import { choose } from "../support/choices.ts";
import { InputError, within } from "../support/input_error.ts";
import { integerIn, numberIn } from "../support/numbers.ts";
import { HYPERPARAMETER_NAMES, HYPERPARAMETERS, type Hyperparameters } from "./hyperparameters.ts";
import { type Budget, checkPlan, nearestMinibatch, type Plan } from "./plan.ts";
import { BLIND_TO_LANES, ENCODER_PRESETS, GOING_ON, presetFor } from "./presets.ts";
import { chooseEncoder, chooseReward } from "./user_ideas.ts";

export const MAX_TRAINING_STEPS = 1e12;
export const MIN_MINUTES = 0.001;
export const MAX_MINUTES = 100_000;

/** What a user may say about a run. The board's preset fills in the rest. */
export interface Recipe {
  /** Default 1. */
  readonly seed?: number;
  /** How many steps to learn from. Give this or `minutes`, or neither. */
  readonly steps?: number;
  readonly minutes?: number;
  /** A built-in encoder's name, or the path of a module whose default export is an `Encoder`. */
  readonly encoder?: string;
  /** The path of a module whose default export is a `Reward`. */
  readonly reward?: string;
  /** A model's folder or `neural`, to go on from. */
  readonly from?: string;
  /** Lets that model run the encoder that it carries. */
  readonly trustCode?: boolean;
  readonly hyperparameters?: Partial<Hyperparameters>;
}

/** Checks a recipe and completes it. `weights` are those of the model that it goes on from. */
export async function planRun(
  setup: Setup,
  recipe: Recipe,
): Promise<{ plan: Plan; weights?: Float32Array }> {
  const given = checkedHyperparameters(recipe.hyperparameters ?? {});
  const preset = presetFor(setup, given.method);
  const from = recipe.from === SHIPPED_MODEL ? shippedFolder(setup.board.name) : recipe.from;
  const model = from === undefined ? undefined : loadModel(from);
  const { encoder, source } = model
    ? { encoder: await encoderOf(model, recipe.from!, setup, recipe), source: model.encoder }
    : await chooseEncoder(recipe.encoder ?? preset.encoder);
  checkDescribes(encoder, setup.grid);
  if (model) await checkContinues(model, recipe.encoder, given.hidden);
  const suited = source.code === undefined ? ENCODER_PRESETS[source.name] : undefined;

  const draft: Plan = {
    ...setupData(setup),
    seed: within("seed", () => integerIn(recipe.seed ?? 1, 0, MAX_SEED)),
    budget: budgetOf(recipe, suited?.steps ?? preset.steps),
    hyper: {
      ...Object.fromEntries(
        HYPERPARAMETER_NAMES.map((name) => [name, HYPERPARAMETERS[name].default]),
      ),
      stall: defaultStall(setup.grid),
      ...preset.hyper,
      ...(source.code !== undefined || source.name !== preset.encoder) && BLIND_TO_LANES,
      ...suited?.hyper,
      ...model && { ...GOING_ON, hidden: hiddenOf(model) },
      ...given,
    } as Hyperparameters,
    encoder: source,
    observationSize: encoder.size,
    rewardCode: recipe.reward === undefined ? undefined : (await chooseReward(recipe.reward)).code,
    from: model && { folder: recipe.from!, hash: modelHash(model) },
  };
  const minibatch = given.minibatch ?? nearestMinibatch(draft);
  const plan = { ...draft, hyper: { ...draft.hyper, minibatch } };
  if (plan.rewardCode !== undefined && plan.hyper.method !== "ppo") {
    throw new InputError("imitation takes no notice of rewards. Leave --reward out, or use ppo.");
  }
  checkPlan(plan);
  return { plan, weights: model?.network.weights };
}

function checkedHyperparameters(given: Record<string, unknown>): Partial<Hyperparameters> {
  return Object.fromEntries(
    Object.entries(given).filter(([, value]) => value !== undefined).map(([typed, value]) => {
      const name = choose("hyperparameter", typed, HYPERPARAMETER_NAMES);
      return [name, within(name, () => HYPERPARAMETERS[name].kind.parse(value))];
    }),
  );
}

function budgetOf({ steps, minutes }: Recipe, defaultSteps: number): Budget {
  if (minutes === undefined) {
    return {
      steps: within("steps", () => integerIn(steps ?? defaultSteps, 1, MAX_TRAINING_STEPS)),
    };
  }
  if (steps !== undefined) throw new InputError("give steps or minutes, not both.");
  return { minutes: within("minutes", () => numberIn(minutes, MIN_MINUTES, MAX_MINUTES)) };
}

function hiddenOf(model: Model): number[] {
  return model.network.sizes.slice(1, -1);
}

async function checkContinues(
  model: Model,
  encoder?: string,
  hidden?: readonly number[],
): Promise<void> {
  if (hidden !== undefined && String(hidden) !== String(hiddenOf(model))) {
    throw new InputError(
      `the model to go on from has --hidden ${hiddenOf(model)}. Leave --hidden out.`,
    );
  }
  const source = encoder === undefined ? model.encoder : (await chooseEncoder(encoder)).source;
  if (source.name !== model.encoder.name || source.code !== model.encoder.code) {
    throw new InputError(
      `the model to go on from has its own encoder, ${model.encoder.name}. Leave --encoder out.`,
    );
  }
}
