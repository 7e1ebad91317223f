import type { Rgb } from "../engine/framebuffer.ts";
import { InputError } from "../support/input_error.ts";
import { grouped } from "../support/numbers.ts";
import { MAX_PIXELS } from "./options.ts";

/** The index that no colour takes, so that a GIF can use it for "unchanged". */
export const TRANSPARENT = 0;

/** A picture with a byte a pixel, whose palette grows as colours are asked for. */
export class Bitmap {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;
  readonly palette: Rgb[] = [0x000000];

  constructor(width: number, height: number) {
    if (width * height > MAX_PIXELS) {
      throw new InputError(
        `the picture would be ${width}x${height}, and the limit is ${
          grouped(MAX_PIXELS)
        } pixels. ` +
          "Use a smaller scale.",
      );
    }
    this.width = width;
    this.height = height;
    this.pixels = new Uint8Array(width * height);
  }

  indexOf(colour: Rgb): number {
    const index = this.palette.indexOf(colour, TRANSPARENT + 1);
    if (index >= 0) return index;
    if (this.palette.length < 256) return this.palette.push(colour) - 1;
    throw new InputError("the picture would have more than 255 colours. Draw fewer replays in it.");
  }

  fill(x: number, y: number, width: number, height: number, index: number): void {
    for (let row = y; row < y + height; row++) {
      const start = row * this.width + x;
      for (let at = start; at < start + width; at++) this.pixels[at] = index;
    }
  }

  /** Red, green and blue bytes, row by row. */
  rgb(): Uint8Array {
    const { pixels, palette } = this;
    const bytes = new Uint8Array(3 * pixels.length);
    for (let at = 0; at < pixels.length; at++) {
      const colour = palette[pixels[at]];
      bytes[3 * at] = colour >> 16;
      bytes[3 * at + 1] = colour >> 8;
      bytes[3 * at + 2] = colour;
    }
    return bytes;
  }
}
