import { ACTIONS, Direction, DX, DY, turned } from "../../../engine/direction.ts";
import { type Cell, type Grid, NO_CELL } from "../../../engine/grid.ts";
import type { Encoder } from "../encoder.ts";
import { NEVER_FREE, type Position } from "../position.ts";

const ONE = 32;
const X = (Deno.env.get("X") ?? "").split(",");
const RADIUS = X.includes("r3") ? 3 : 2;
const WINDOW = (2 * RADIUS + 1) * (2 * RADIUS + 1) - 1;
const MIRROR = !X.includes("nomirror");
const SEAM = X.includes("seam");
const DEEP = X.includes("deep");
const ABS = X.includes("abs");
const NOPAR = X.includes("nopar");

interface Tables { window: Int16Array; ring: Int16Array; soon: Int8Array }
const cache = new WeakMap<Grid, Tables>();
function tablesOf(grid: Grid): Tables {
  let tables = cache.get(grid);
  if (tables) return tables;
  const window = new Int16Array(grid.cellCount * 8 * WINDOW);
  const ring = new Int16Array(grid.cellCount * 8);
  let at = 0;
  for (let cell = 0; cell < grid.cellCount; cell++) {
    for (let h = 0; h < 4; h++) for (const side of [(h + 1) & 3, (h + 3) & 3]) {
      for (let f = -RADIUS; f <= RADIUS; f++) for (let s = -RADIUS; s <= RADIUS; s++) {
        if (f || s) window[at++] = grid.offset(cell, f * DX[h] + s * DX[side], f * DY[h] + s * DY[side]);
      }
    }
    [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]].forEach(([x, y], i) => ring[8 * cell + i] = grid.offset(cell, x, y));
  }
  const soon = new Int8Array(grid.cellCount + 1).map((_, n) => ONE - Math.round(ONE * Math.log(1 + n) / Math.log(1 + grid.cellCount)));
  cache.set(grid, tables = { window, ring, soon });
  return tables;
}
const SPLITS = new Uint8Array(256).map((_, ring) => {
  let arcs = 0;
  for (let i = 0; i < 8; i += 2) {
    const free = (n: number) => ring >> (n & 7) & 1;
    if (free(i) && !(free(i + 7) && free(i + 6))) arcs++;
  }
  return Number(arcs > 1);
});
function parity(grid: Grid, head: Cell, d: number): number {
  return ((d & 1 ? grid.y(head) : grid.x(head)) + (d < 2 ? 1 : 0)) & 1;
}
function mirrors({ grid, snake }: Position): boolean {
  return MIRROR && parity(grid, snake.head, (snake.heading + 1) & 3) === 1;
}
function toEdge(grid: Grid, head: Cell, d: number): number {
  return d === 0 ? grid.width - 1 - grid.x(head) : d === 1 ? grid.height - 1 - grid.y(head) : d === 2 ? grid.x(head) : grid.y(head);
}
function encode(position: Position, out: Float32Array): void {
  const { grid, snake, stepsUntilFree: ttl, regions } = position;
  const { head, tail, heading, length } = snake;
  const food = position.food === NO_CELL ? head : position.food;
  const { window, ring, soon } = tablesOf(grid);
  const mirrored = mirrors(position);
  const side = (heading + (mirrored ? 3 : 1)) & 3;
  const free = grid.openCount - length;
  let at = 0;
  const first = ((head * 4 + heading) * 2 + Number(mirrored)) * WINDOW;
  for (let i = 0; i < WINDOW; i++, at += 2) {
    const t = ttl[window[first + i]];
    if (t > 1) out[at] = ONE;
    if (t > 0 && t !== NEVER_FREE) out[at + 1] = soon[t - 1];
  }
  const tailRegion = regions.of(tail), foodRegion = regions.of(food), distance = grid.distance(head, food);
  for (let a = 0; a < 3; a++, at += 8) {
    const d = (a === 0 ? heading : a === 1 ? side ^ 2 : side) as Direction;
    const next = grid.neighbour(head, d);
    if (ttl[next] > 1) { out[at] = ONE; continue; }
    const region = regions.of(next);
    out[at + 1] = grid.distance(next, food) < distance ? ONE : -ONE;
    out[at + 2] = next === food ? ONE : 0;
    out[at + 3] = ONE * regions.size(region) / (free + 1) | 0;
    out[at + 4] = region === tailRegion ? ONE : 0;
    out[at + 5] = region === foodRegion ? ONE : 0;
    let bits = 0;
    for (let i = 0; i < 8; i++) bits |= Number(ttl[ring[8 * next + i]] <= 1) << i;
    out[at + 6] = ONE * SPLITS[bits];
    let run = 1;
    for (let c = grid.neighbour(next, d); run < 8 && ttl[c] <= 1; c = grid.neighbour(c, d)) run++;
    out[at + 7] = 4 * run;
  }
  out[at++] = ONE * length / position.winLength | 0;
  out[at++] = soon[free];
  out[at++] = Math.min(X.includes("ssf") ? 2 * ONE : ONE, ONE * position.stepsSinceFood / grid.cellCount | 0);
  out[at++] = 8 * Math.min(regions.count - 1, 4);
  let ff = 0, fs = 0;
  for (let k = 0; k < 2; k++) {
    const target = k ? food : tail;
    const dx = grid.dx(head, target), dy = grid.dy(head, target);
    ff = dx * DX[heading] + dy * DY[heading];
    fs = dx * DX[side] + dy * DY[side];
    out[at++] = ONE * Math.sign(ff); out[at++] = 4 * ff; out[at++] = ONE * Math.sign(fs); out[at++] = 4 * fs;
  }
  out[at++] = 2 * distance;
  if (NOPAR) { at += 11; } else {
  out[at++] = 2 * toEdge(grid, head, heading);
  out[at++] = 2 * toEdge(grid, head, heading ^ 2);
  out[at++] = 2 * toEdge(grid, head, side);
  out[at++] = 2 * toEdge(grid, head, side ^ 2);
  const f = 2 * parity(grid, head, heading) - 1, s = 2 * parity(grid, head, side) - 1;
  out[at++] = 2 * ONE * f; out[at++] = 2 * ONE * s; out[at++] = 2 * ONE * f * s;
  out[at++] = (ff & 1 ? 16 : -16) * f; out[at++] = (fs & 1 ? 16 : -16) * s;
  if (grid.wraps) { out[at++] = ONE * DX[heading]; out[at++] = ONE * DY[heading]; } else { out[at++] = heading & 1 ? 0 : ONE; at++; }
  }
  if (SEAM) {
    for (let k = 0; k < 4; k++, at += 2) {
      const e = toEdge(grid, head, k === 0 ? heading : k === 1 ? heading ^ 2 : k === 2 ? side : side ^ 2);
      if (e < 2) out[at + e] = ONE;
    }
  }
  if (ABS) {
    out[at + grid.x(head)] = ONE; at += 21;
    out[at + grid.y(head)] = ONE; at += 15;
    out[at + heading] = ONE; at += 4;
  }
  if (DEEP) {
    // Which way the body runs beside the head, and whether the tail can be followed from there.
    for (let a = 0; a < 3; a++, at += 4) {
      const d = (a === 0 ? heading : a === 1 ? side ^ 2 : side) as Direction;
      const next = grid.neighbour(head, d);
      if (ttl[next] > 1) continue;
      let exits = 0, dead = 0, least = NEVER_FREE;
      const gone = next === food ? 1 : 2;
      for (let e = 0; e < 4; e++) {
        const t = ttl[grid.neighbour(next, e as Direction)];
        if (t <= gone) exits++;
        if (t > 0 && t < least) least = t;
        // Cells beside the head that this move leaves with one way in.
        const other = grid.neighbour(head, e as Direction);
        if (other === next || ttl[other] > 1) continue;
        let ways = 0;
        for (let g = 0; g < 4; g++) if (ttl[grid.neighbour(other, g as Direction)] <= gone) ways++;
        if (ways < 2) dead++;
      }
      out[at] = exits === 0 ? ONE : 0;
      out[at + 1] = exits === 1 ? ONE : 0;
      out[at + 2] = ONE * dead;
      out[at + 3] = soon[least - 1];
    }
  }
}
export const window: Encoder = { name: "window", version: 1, size: 2 * WINDOW + 48 + (SEAM ? 8 : 0) + (ABS ? 40 : 0) + (DEEP ? 12 : 0), scale: 1 / ONE, encode, mirrors };
