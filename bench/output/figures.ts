import { grouped, minutesAndSeconds } from "../../support/numbers.ts";
import type { Estimate, Interval } from "../stats/estimates.ts";

/** Stands for a figure that does not exist, such as the steps to win without a win. */
export const NONE = "-";

/** Writes one kind of figure. */
export type Format = (value: number) => string;

export const asLength: Format = (length) => length.toFixed(1);
export const asPoints: Format = (share) => (100 * share).toFixed(1);

/** Writes a difference, with its sign. */
export function signed(format: Format): Format {
  return (value) => (value < 0 ? "-" : "+") + format(Math.abs(value));
}

/** Seconds as `4:05`, or as `1:04:05`. */
export function asClock(seconds: number): string {
  const whole = Math.round(seconds);
  if (whole < 3600) return minutesAndSeconds(whole);
  return `${Math.floor(whole / 3600)}:${minutesAndSeconds(whole % 3600).padStart(5, "0")}`;
}

/** Microseconds to two figures, in the unit that suits them. */
export function asDelay(us: number): string {
  const [value, unit] = us < 1 ? [1000 * us, "ns"] : us < 1000 ? [us, "µs"] : [us / 1000, "ms"];
  return `${Number(value.toPrecision(2))} ${unit}`;
}

export function orNone(value: number | null, format: Format): string {
  return value === null ? NONE : format(value);
}

export function intervalText([low, high]: Interval, format: Format): string {
  return `${format(low)} to ${format(high)}`;
}

/** An estimate as `12.5 (11.0 to 14.0)`. */
export function estimateText(estimate: Estimate | null, format: Format): string {
  if (estimate === null) return NONE;
  const { mean, interval } = estimate;
  return interval ? `${format(mean)} (${intervalText(interval, format)})` : format(mean);
}

/** A mean whose interval is even on both sides, as `1,490 ±3`. */
export function plusOrMinus(mean: number | null, interval: Interval | null): string {
  if (mean === null || interval === null) return orNone(mean, grouped);
  return `${grouped(mean)} ±${grouped(interval[1] - mean)}`;
}
