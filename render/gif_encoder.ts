// @ts-types="@types/omggif"
import { GifWriter } from "omggif";
import type { Box } from "../engine/framebuffer.ts";
import { type Bitmap, TRANSPARENT } from "./bitmap.ts";

/** A frame's delay is 16 bits of hundredths of a second. */
export const MAX_DELAY_CS = 0xffff;
const DO_NOT_DISPOSE = 1;
const TRAILER = Uint8Array.of(0x3b);
const NOTHING: Box = { x: 0, y: 0, width: 1, height: 1 };

/** Takes the next bytes of a file. They are overwritten once it returns. */
export type Sink = (bytes: Uint8Array) => void;

/** Turns a changing bitmap into a looping GIF with one palette, frame by frame. */
export class GifEncoder {
  frames = 0;
  readonly #bitmap: Bitmap;
  readonly #sink: Sink;
  readonly #buffer: Uint8Array;
  /** What a viewer shows after the frames so far. */
  readonly #shown: Uint8Array;
  readonly #changes: Uint8Array;
  /** By bits a pixel. omggif takes that number from its palette, but a frame may need fewer. */
  readonly #writers: GifWriter[];

  constructor(bitmap: Bitmap, sink: Sink) {
    const { width, height, palette } = this.#bitmap = bitmap;
    this.#sink = sink;
    // omggif never checks for the end of its buffer. A pixel costs 12 bits at the very most.
    this.#buffer = new Uint8Array(2 * width * height + 1024);
    this.#shown = new Uint8Array(width * height);
    this.#changes = new Uint8Array(width * height);
    this.#writers = Array.from({ length: bitsFor(palette.length - 1) + 1 }, (_, bits) => {
      const padded = Array.from({ length: Math.max(2, 1 << bits) }, (_, at) => palette[at] ?? 0);
      return new GifWriter(this.#buffer, width, height, { palette: padded, loop: 0 });
    });
    // The last writer, which has the whole palette, has left its header in the buffer.
    sink(this.#buffer.subarray(0, this.#writers.at(-1)!.getOutputBufferPosition()));
  }

  /** Adds the bitmap as it is now. Only `changed` differs from the frame before. */
  add(changed: Box | null, delayCs: number): void {
    const { width, height } = this.#bitmap;
    let box = this.frames === 0 ? { x: 0, y: 0, width, height } : changed ?? NOTHING;
    // Half of the longest delay is never too short a remainder.
    for (; delayCs > MAX_DELAY_CS; delayCs -= MAX_DELAY_CS >> 1, box = NOTHING) {
      this.#addFrame(box, MAX_DELAY_CS >> 1);
    }
    this.#addFrame(box, delayCs);
  }

  end(): void {
    this.#sink(TRAILER);
  }

  #addFrame({ x, y, width, height }: Box, delay: number): void {
    const { pixels, width: stride } = this.#bitmap;
    const shown = this.#shown;
    const changes = this.#changes.subarray(0, width * height).fill(TRANSPARENT);
    let usedBits = 1;
    for (let row = 0; row < height; row++) {
      const start = (y + row) * stride + x;
      for (let column = 0; column < width; column++) {
        const index = pixels[start + column];
        if (index === shown[start + column]) continue;
        usedBits |= changes[row * width + column] = shown[start + column] = index;
      }
    }
    const writer = this.#writers[bitsFor(usedBits)];
    writer.setOutputBufferPosition(0);
    const transparent = this.frames++ === 0 ? undefined : TRANSPARENT;
    const options = { delay, transparent, disposal: DO_NOT_DISPOSE };
    const size = writer.addFrame(x, y, width, height, changes as unknown as number[], options);
    this.#sink(this.#buffer.subarray(0, size));
  }
}

function bitsFor(index: number): number {
  return 32 - Math.clz32(index);
}
