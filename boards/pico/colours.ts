/** The colours that the settings screen offers, as 0xRRGGBB. */
export const COLOURS: Readonly<Record<string, number>> = {
  red: 0xff0000,
  orange: 0xff8000,
  yellow: 0xffff00,
  green: 0x00ff00,
  cyan: 0x00ffff,
  blue: 0x0000ff,
  magenta: 0xff00ff,
  white: 0xffffff,
};
