import type { Context } from "./canvas.ts";

/** A place on a chart. */
export type Dot = [x: number, y: number];

/** The least of 1, 2 or 5 times a power of ten that divides `span` into at most `parts`. */
export function roundStep(span: number, parts: number): number {
  const power = Math.pow(10, Math.floor(Math.log10(span / parts)));
  return [1, 2, 5].map((factor) => factor * power).find((step) => span / step <= parts) ??
    10 * power;
}

export function stroke(
  context: Context,
  points: readonly Dot[],
  colour: string,
  width: number,
  dashes: number[] = [],
): void {
  trace(context, points);
  context.setLineDash(dashes);
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.lineJoin = "round";
  context.stroke();
}

export function fill(context: Context, outline: readonly Dot[], colour: string): void {
  trace(context, outline);
  context.fillStyle = colour;
  context.fill();
}

/** Begins a path, to be filled or stroked. */
export function circle(context: Context, [x, y]: Dot, radius: number): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

export function write(
  context: Context,
  text: string,
  x: number,
  y: number,
  align: Context["textAlign"],
  colour: string,
): void {
  context.textAlign = align;
  context.fillStyle = colour;
  context.fillText(text, x, y);
}

/** A user's text on one line, less as much of its middle as will not fit in the present font. */
export function shortened(context: Context, text: string, width: number): string {
  const letters = [...text.replace(/\p{Cc}/gu, " ")];
  let shown = letters.join("");
  for (let kept = 100; kept > 0 && context.measureText(shown).width > width; kept--) {
    if (2 * kept >= letters.length) continue;
    shown = [...letters.slice(0, kept), "…", ...letters.slice(-kept)].join("");
  }
  return shown;
}

function trace(context: Context, points: readonly Dot[]): void {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
}
