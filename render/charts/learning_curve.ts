import { font, INK, newChart, PALETTE, type Pen } from "./canvas.ts";

interface Scores {
  readonly meanLength: number;
  readonly winRate: number;
}

/** A learner's scores after some steps. */
export interface CurvePoint extends Scores {
  readonly steps: number;
}

export interface LearningCurve {
  readonly title: string;
  readonly winLength: number;
  readonly training: readonly CurvePoint[];
  readonly validation: readonly CurvePoint[];
  readonly bestSteps: number;
  readonly baselines: readonly (Scores & { readonly agent: string })[];
}

interface Panel {
  readonly left: number;
  readonly heading: string;
  readonly measure: keyof Scores;
  readonly top: number;
  label(value: number): string;
}

const [WIDTH, HEIGHT] = [960, 380];
const PLOT = { top: 72, width: 340, height: 240 };
const [VALIDATION, BEST, TRAINING] = [PALETTE[0], PALETTE[4], PALETTE[5]];
const LINE_HEIGHT = 13;

/** Mean length and win rate against steps, with scripted agents for scale, as a PNG file. */
export function drawLearningCurve(curve: LearningCurve): Uint8Array {
  const { pen, png } = newChart(WIDTH, HEIGHT, 1.5);
  pen.font = font(16, "bold");
  pen.fillText(curve.title, 20, 22);
  const panels: Panel[] = [
    {
      left: 56,
      heading: "Mean length",
      measure: "meanLength",
      top: curve.winLength,
      label: (value) => value.toFixed(0),
    },
    {
      left: 536,
      heading: "Games won",
      measure: "winRate",
      top: 1,
      label: (value) => `${100 * value}%`,
    },
  ];
  for (const panel of panels) drawPanel(pen, panel, curve);

  pen.font = font(12);
  pen.textAlign = "left";
  let x = 56;
  for (
    const [colour, text] of [
      [VALIDATION, "● validation seeds: greedy, no mask, no search"],
      [TRAINING, "— training games: exploring, some begun late"],
      [BEST, "○ kept as best"],
    ]
  ) {
    pen.fillStyle = colour;
    pen.fillText(text, x, HEIGHT - 16);
    x += pen.measureText(text).width + 30;
  }
  return png();
}

function drawPanel(pen: Pen, panel: Panel, curve: LearningCurve): void {
  const { left, measure, top } = panel;
  const right = left + PLOT.width;
  const lastSteps = curve.validation.at(-1)!.steps;
  const x = (steps: number): number => left + PLOT.width * steps / lastSteps;
  const y = (value: number): number => PLOT.top + PLOT.height * (1 - value / top);
  const place = (point: CurvePoint): [number, number] => [x(point.steps), y(point[measure])];

  pen.font = font(13, "bold");
  write(pen, panel.heading, left, PLOT.top - 18, "left", INK.text);
  pen.font = font(11);
  for (const share of [0, 0.25, 0.5, 0.75, 1]) {
    stroke(pen, [[left, y(share * top)], [right, y(share * top)]], INK.rule, 1);
    write(pen, panel.label(share * top), left - 8, y(share * top), "right", INK.faint);
  }
  for (let steps = 0; steps <= lastSteps; steps += roundStep(lastSteps)) {
    write(pen, String(steps / 1e6), x(steps), y(0) + 13, "center", INK.faint);
  }
  write(pen, "million steps", (left + right) / 2, y(0) + 29, "center", INK.faint);

  // From the lowest up, so that names which would overlap can move aside.
  let freeY = Infinity;
  for (const baseline of curve.baselines.toSorted((a, b) => a[measure] - b[measure])) {
    const level = y(baseline[measure]);
    stroke(pen, [[left, level], [right, level]], INK.faint, 1, [4, 4]);
    freeY = Math.min(level, freeY - LINE_HEIGHT);
    write(pen, baseline.agent, right + 12, freeY, "left", INK.faint);
  }

  stroke(pen, curve.training.map(place), TRAINING, 1.2);
  stroke(pen, curve.validation.map(place), VALIDATION, 2.2);
  for (const point of curve.validation) {
    circle(pen, place(point), 3);
    pen.fillStyle = VALIDATION;
    pen.fill();
    if (point.steps !== curve.bestSteps) continue;
    circle(pen, place(point), 7);
    pen.strokeStyle = BEST;
    pen.stroke();
  }
}

/** 1, 2 or 5 times a power of ten, which divides `span` into at most six. */
function roundStep(span: number): number {
  const power = Math.pow(10, Math.floor(Math.log10(Math.max(1, span / 6))));
  return [1, 2, 5, 10].map((factor) => factor * power).find((step) => span / step <= 6)!;
}

function stroke(
  pen: Pen,
  points: [number, number][],
  colour: string,
  width: number,
  dashes: number[] = [],
): void {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.setLineDash(dashes);
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.lineJoin = "round";
  pen.stroke();
}

function circle(pen: Pen, [x, y]: [number, number], radius: number): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function write(
  pen: Pen,
  text: string,
  x: number,
  y: number,
  align: Pen["textAlign"],
  colour: string,
): void {
  pen.textAlign = align;
  pen.fillStyle = colour;
  pen.fillText(text, x, y);
}
