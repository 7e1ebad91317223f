import { Framebuffer, type Ink, type Rgb } from "../../engine/framebuffer.ts";
import { COLOURS } from "./colours.ts";
import type { PicoSettings } from "./settings.ts";

/** The inks that come first in every palette. */
export const [BLACK, WHITE, RED] = [0, 1, 2];
export const GREY = "#606060";

/** The settings that colour the snake, from head to tail. */
export const PAINTS = ["headColor", "bodyColor", "tailColor"] as const;

/** A colour's name or `#rrggbb` as the display holds it: RGB565, with its top bits repeated. */
function rgb565(colour: string): Rgb {
  const kept = (COLOURS[colour] ?? parseInt(colour.slice(1), 16)) & 0xf8fcf8;
  return kept | kept >> 5 & 0x070007 | kept >> 6 & 0x000300;
}

/** The ST7789, with an ink for each colour that the screens can show. */
export class Lcd extends Framebuffer {
  constructor(settings: PicoSettings) {
    const inGame = ["#000000", "white", "red", ...PAINTS.map((paint) => settings[paint])];
    super(240, 135, [...new Set([...inGame, GREY, ...Object.keys(COLOURS)].map(rgb565))]);
  }

  ink(colour: string): Ink {
    return this.palette.indexOf(rgb565(colour));
  }
}
