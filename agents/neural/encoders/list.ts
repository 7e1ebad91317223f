import type { Encoder } from "../encoder.ts";
import { tiny } from "./tiny.ts";
import { lanes, seams, window } from "./window.ts";

/** The built-in encoders. Saved models name them, so none may change or go: add a version. */
export const ENCODERS: readonly Encoder[] = [window, lanes, seams, tiny];
