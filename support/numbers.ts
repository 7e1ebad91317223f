import { InputError, quoted } from "./input_error.ts";

const DECIMAL = /^[+-]?(\d[\d_]*(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** A number from `min` to `max`, as typed (`2.5`, `1e6`, `10_000`) or as found in JSON. */
export function numberIn(input: unknown, min: number, max: number, noun = "number"): number {
  const isDecimal = typeof input === "string" && DECIMAL.test(input.trim());
  const value = isDecimal ? Number(input.replaceAll("_", "")) : input;
  if (typeof value !== "number" || Number.isNaN(value)) {
    throw new InputError(`${quoted(input)} is not a ${noun}. Use one from ${min} to ${max}.`);
  }
  if (value < min || value > max) {
    const nearest = value < min ? min : max;
    throw new InputError(
      `${value} is out of range. Use ${min} to ${max}; the nearest is ${nearest}.`,
    );
  }
  return value + 0; // Turns -0 into 0.
}

/** A whole number from `min` to `max`, as typed or as found in JSON. */
export function integerIn(input: unknown, min: number, max: number): number {
  const value = numberIn(input, min, max, "whole number");
  if (Number.isInteger(value)) return value;
  throw new InputError(`${value} is not a whole number. The nearest is ${Math.round(value)}.`);
}

/** A count as people read it: `12,345`. Unlike `toLocaleString`, it loads no locale data. */
export function grouped(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");
}
