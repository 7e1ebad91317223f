/** Colours for series, after Okabe and Ito: they stay apart for colour-blind readers. */
export const PALETTE: readonly string[] = [
  "#0072b2",
  "#e69f00",
  "#009e73",
  "#cc79a7",
  "#d55e00",
  "#56b4e9",
  "#000000",
  "#999999",
];
