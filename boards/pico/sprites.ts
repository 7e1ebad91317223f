import type { Sprite } from "../../engine/framebuffer.ts";

/** The side of a cell, in pixels. */
export const CELL_PX = 9;

/** A sprite that faces right, then turned to face each other direction, by its number. */
function inEachDirection(right: Sprite): Sprite[] {
  const clockwise = (sprite: Sprite): Sprite =>
    sprite.map((_, y) => sprite.map((row) => row[y]).reverse().join(""));
  const down = clockwise(right);
  const left = clockwise(down);
  return [right, down, left, clockwise(left)];
}

export const HEADS: readonly Sprite[] = inEachDirection([
  ".#####...",
  "###..##..",
  "###..###.",
  "#########",
  "#########",
  "#########",
  "###..###.",
  "###..##..",
  ".#####...",
]);

/** Also a wall, in white. */
export const BODY: Sprite = [
  "..#####..",
  ".#######.",
  "####.####",
  "###.#.###",
  "##.###.##",
  "###.#.###",
  "####.####",
  ".#######.",
  "..#####..",
];

/** By the direction in which the tail will leave its cell. */
export const TAILS: readonly Sprite[] = inEachDirection([
  ".........",
  "......##.",
  "....#####",
  "..#######",
  "#########",
  "..#######",
  "....#####",
  "......##.",
  ".........",
]);

export const FOOD: Sprite = [
  ".....##..",
  "....#....",
  ".###.###.",
  "#########",
  "#.#######",
  "#.#######",
  "#########",
  ".#######.",
  "..##.##..",
];
