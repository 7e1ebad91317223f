import type { BandPoint } from "../../render/charts/comparison.ts";
import { InputError } from "../../support/input_error.ts";
import type { SavedRun } from "./saved_run.ts";

/** What runs are laid side by side by. */
export const X_AXES = ["steps", "seconds"] as const;
export type XAxis = typeof X_AXES[number];

type Curve = readonly (readonly [x: number, y: number])[];

/** A column of `metrics.csv` over some runs. Those that lack the column are left out. */
export function bandOf(runs: readonly SavedRun[], column: string, axis: XAxis): BandPoint[] {
  return bandThrough(runs.map((run) => curveOf(run, column, axis)).filter(({ length }) => length));
}

/**
 * The mean, least and greatest of some curves, at every x that any has a point at. It spans only
 * what all of them do, since the mean would jump where one ends.
 */
export function bandThrough(curves: readonly Curve[]): BandPoint[] {
  const from = Math.max(...curves.map((curve) => curve[0][0]));
  const to = Math.min(...curves.map((curve) => curve.at(-1)![0]));
  const xs = new Set(curves.flat().map(([x]) => x).filter((x) => x >= from && x <= to));
  return [...xs].sort((a, b) => a - b).map((x) => {
    const ys = curves.map((curve) => interpolated(curve, x));
    const mean = ys.reduce((sum, y) => sum + y) / ys.length;
    return { x, mean, min: Math.min(...ys), max: Math.max(...ys) };
  });
}

/** `metrics.csv` has no clock, so seconds are reckoned at the run's mean pace. */
function curveOf({ folder, metrics, result }: SavedRun, column: string, axis: XAxis): Curve {
  const points = metrics.get(column) ?? [];
  if (axis === "steps") return points;
  if (!result) {
    throw new InputError(`${folder} has not finished, so its pace is not known. Use --x steps.`);
  }
  return points.map(([steps, y]) => [steps / result.steps * result.timing.seconds, y]);
}

function interpolated(curve: Curve, x: number): number {
  const next = curve.findIndex(([at]) => at >= x);
  const [toX, toY] = curve[next];
  if (toX === x) return toY;
  const [fromX, fromY] = curve[next - 1];
  return fromY + (toY - fromY) * (x - fromX) / (toX - fromX);
}
