import type { Cell, Grid } from "../../../engine/grid.ts";
import type { SnakeView } from "../../../engine/snake.ts";
import { Cover } from "./cover.ts";
import { swapsOf, Track } from "./track.ts";
import { Weaver } from "./weaver.ts";

/** The effort after which a search gives up: counted, not timed, so that all machines agree. */
const SHAKES_WITHOUT_SWAP = 200_000;
const SHAKES_FOR_A_SWAP = 5_000;
const SHAKES_FOR_ALL_SWAPS = 100_000;

/**
 * A Hamiltonian cycle of a grid, with a swap if need be, or null if none is found. Given a snake,
 * the cycle runs along its body.
 */
export function findCycle(grid: Grid, snake?: SnakeView): Cover | null {
  let shakes = 0;
  function search(track: Track, maxShakes: number): Cover | null {
    const body: Cell[] | null = snake ? track.bodyOf(snake) : [];
    if (body === null) return null;
    const [cover, weaver] = [new Cover(track), new Weaver(track)];
    const isCycle = weaver.weave(cover, body, maxShakes);
    shakes += weaver.shakes;
    return isCycle ? cover : null;
  }

  const plain = search(new Track(grid), SHAKES_WITHOUT_SWAP);
  if (plain) return plain;
  shakes = 0;
  for (const swap of swapsOf(grid)) {
    const swapping = search(new Track(grid, swap), SHAKES_FOR_A_SWAP);
    if (swapping || shakes >= SHAKES_FOR_ALL_SWAPS) return swapping;
  }
  return null;
}
