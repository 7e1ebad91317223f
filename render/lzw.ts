import { endOfZeros, viewOf } from "./bytes.ts";

const MAX_CODES = 4096;
/** How many codes of a full table are watched before judging whether it still pays. */
const TRIAL_CODES = 256;
/** stb_image goes on adding to a full table, and refuses a GIF at 8,192 entries. */
const MAX_CODES_WHEN_FULL = 8192 - MAX_CODES - TRIAL_CODES;

/** At `(code << bits) + pixel`, the code for that string and one pixel more; 0 if there is none. */
const longer = new Uint16Array(MAX_CODES << 8);

/**
 * GIF's LZW compression of pixels that fit in `bits` bits, 2 or more. The result lies in `out`,
 * which needs 2 bytes a pixel and 8 more.
 *
 * It differs from a general encoder in two ways. A frame of Snake is nearly all zeros, which are
 * transparent, so it leaps over those. And it goes on with a full table while that pays, as GIF89a
 * allows, which suits a panel's pattern of dots.
 */
export function compress(pixels: Uint8Array, bits: number, out: Uint8Array): Uint8Array {
  const clearCode = 1 << bits;
  let [size, waiting, waitingBits] = [0, 0, 0];
  let nextCode = clearCode + 2;
  const put = (code: number): void => {
    waiting |= code << waitingBits;
    waitingBits += 32 - Math.clz32(nextCode - 1);
    for (; waitingBits >= 8; waitingBits -= 8, waiting >>= 8) out[size++] = waiting;
  };

  put(clearCode);
  // A full table is kept while it covers more pixels with a code than it did while it was filling.
  let [tableStart, trialStart, trialCodes, pixelsToBeat] = [0, 0, 0, 0];
  const view = viewOf(pixels);
  /** The codes for one zero, two zeros, and so on. */
  const zeroRuns = [0];
  let code = pixels[0];
  for (let at = 1; at < pixels.length; at++) {
    if (code === 0) {
      const more = endOfZeros(view, at, Math.min(at + zeroRuns.length, pixels.length) - 1) - at;
      code = zeroRuns[more];
      at += more;
    }
    const slot = (code << bits) + pixels[at];
    if (longer[slot] !== 0) {
      code = longer[slot];
      continue;
    }
    put(code);
    code = pixels[at];
    if (nextCode < MAX_CODES) {
      if (slot === zeroRuns[zeroRuns.length - 1] << bits) zeroRuns.push(nextCode);
      longer[slot] = nextCode++;
      trialStart = at;
      pixelsToBeat = TRIAL_CODES * (at - tableStart) / MAX_CODES;
    } else if (++trialCodes % TRIAL_CODES === 0) {
      if (at - trialStart < pixelsToBeat || trialCodes >= MAX_CODES_WHEN_FULL) {
        put(clearCode);
        longer.fill(0, 0, nextCode << bits);
        [nextCode, tableStart, trialCodes, zeroRuns.length] = [clearCode + 2, at, 0, 1];
      }
      trialStart = at;
    }
  }
  put(code);
  longer.fill(0, 0, nextCode << bits);
  // A decoder adds a string after the last code too, which may widen the end code.
  nextCode = Math.min(nextCode + 1, MAX_CODES);
  put(clearCode + 1);
  if (waitingBits > 0) out[size++] = waiting;
  return out.subarray(0, size);
}
