import { isDrawn, type MapChoice } from "../../boards/maps/map_setting.ts";
import { integers } from "../../boards/setting_kinds.ts";
import { readSettings } from "../../boards/setup_files.ts";
import type { Game, Setup } from "../../engine/board.ts";
import { type Grid, MAX_SIDE } from "../../engine/grid.ts";
import { Random } from "../../engine/random.ts";
import { mixSeed, Stream } from "../../engine/seeds.ts";
import { InputError, within } from "../../support/input_error.ts";

/** The maps and sizes that a run's games are drawn from, in place of its board's one. */
export interface MapMix {
  /** Each is as likely as the next. */
  readonly maps?: readonly MapChoice[];
  /** The least and the greatest side. Each game then has its own size, and walled or wrapping edges. */
  readonly sides?: readonly number[];
}

export const MAX_MAPS = 1000;
/** A random map takes longer to draw than an early game to play, so a shard meets each again and again. */
const POOLED_MAPS = 1024;

/** Reads and checks `--maps` and `--sides`. */
export function resolveMix(setup: Setup, maps?: readonly unknown[], sides?: unknown): MapMix {
  const { board } = setup;
  if ((maps ?? sides) === undefined) return {};
  if (!("map" in board.settings)) {
    throw new InputError(`${board.name} has no maps. Use --board custom or pico.`);
  }
  if (maps && (maps.length === 0 || maps.length > MAX_MAPS)) {
    throw new InputError(`--maps: give 1 to ${MAX_MAPS} maps.`);
  }
  const mix = {
    maps: maps?.map((map) => within("--maps", () => readSettings(board, { map }).map as MapChoice)),
    sides: sides === undefined
      ? undefined
      : within("--sides", () => integers(2, 4, MAX_SIDE).parse(sides)),
  };
  if (mix.sides && !(mix.sides[0] <= mix.sides[1] && setup.settings.autoStart)) {
    throw new InputError(
      "--sides takes the least and the greatest, as in 8,24, and needs --board custom with no start.",
    );
  }
  mix.maps?.forEach((_, place) =>
    within(
      `map ${place + 1} of --maps`,
      () => setupsOf(setup, { ...mix, maps: [mix.maps![place]] }),
    )
  );
  return mix;
}

/** Each map of a mix, at the greatest size. A random one stands as its empty grid. */
export function setupsOf(
  setup: Setup,
  { maps = [setup.settings.map as MapChoice], sides }: MapMix,
): Setup[] {
  if (!("map" in setup.settings)) return [setup];
  return maps.map((map) =>
    setup.with(sides && !isDrawn(map) ? { map, width: sides[1], height: sides[1] } : { map })
  );
}

/** The grids that an encoder has to describe. With `sides`, any of them may be walled. */
export function gridsOf(setup: Setup, mix: MapMix): Grid[] {
  const largest = setupsOf(setup, mix);
  const walled = mix.sides ? largest.map((each) => each.with({ wraps: false })) : [];
  return [setup, ...largest, ...walled].map(({ grid }) => grid);
}

/** A setup whose games are drawn from a mix. */
export function mixedSetup(setup: Setup, { maps, sides }: MapMix): Setup {
  if ((maps ?? sides) === undefined) return setup;
  return withVariants(setup, (seed) => {
    const random = new Random(mixSeed(Stream.map, seed, 1));
    const map = maps?.[random.below(maps.length)] ?? setup.settings.map;
    const side = (): number => sides![0] + random.below(sides![1] - sides![0] + 1);
    const chosen = setup.with(
      sides && !isDrawn(map)
        ? { map, width: side(), height: side(), wraps: random.below(2) === 0 }
        : { map },
    );
    return chosen.variantFor?.(seed) ?? chosen;
  });
}

/** The same setup, with its variants drawn from a fixed pool that depends on `runSeed`. */
export function pooledSetup(setup: Setup, runSeed: number): Setup {
  const { variantFor } = setup;
  if (variantFor === undefined) return setup;
  const pool: Setup[] = [];
  return withVariants(setup, (seed) => {
    const place = seed % POOLED_MAPS;
    return pool[place] ??= variantFor(mixSeed(Stream.map, runSeed, place + 2));
  });
}

function withVariants(setup: Setup, variantFor: (seed: number) => Setup): Setup {
  const varied: Setup = {
    ...setup,
    variantFor,
    newGame(seed = 0): Game {
      const game = setup.board.createGame(varied);
      game.reset(seed);
      return game;
    },
  };
  return varied;
}
