import type { CommonSettings, Setup } from "./board.ts";
import type { Box, Framebuffer, Rgb } from "./framebuffer.ts";
import type { Game } from "./game.ts";
import type { Outcome } from "./outcome.ts";
import type { Settings } from "./setting.ts";

/** How the glass shows black and white from one row down. Other colours lie between the two. */
export interface Tint {
  readonly fromRow: number;
  readonly black: Rgb;
  readonly white: Rgb;
}

/** A piece of a display module, measured in dots from the first dot. */
export interface Part extends Box {
  readonly colour: Rgb;
  /** Of the corners. */
  readonly radius?: number;
  /** Makes the part this text, in the middle of its box. */
  readonly text?: string;
}

/** A display module as a person sees it. */
export interface Panel {
  readonly tints: readonly Tint[];
  /** What shows between the dots. */
  readonly gap: Rgb;
  /** A dot's width over the distance from one dot to the next. */
  readonly dotShare: number;
  /** What surrounds the dots, from back to front. The first part holds all the others. */
  readonly housing: readonly Part[];
}

/** The screen, on every board, on which the snake moves. */
export const GAME_SCREEN = "game";

/**
 * All of a board's program around its game: a state machine whose states are screens.
 *
 * It keeps no time. Whoever runs it passes on the presses, and while it is on the game's screen
 * resets and steps `game`, through a recorder or by a replay.
 */
export interface Firmware<S extends CommonSettings = CommonSettings & Settings> {
  readonly framebuffer: Framebuffer;
  /** The names of its screens. It powers on with the first. */
  readonly screens: readonly string[];
  /** The one that is showing. */
  readonly screen: string;
  /** The settings as the menus have left them. */
  readonly setup: Setup<S>;
  /** A game of `setup` that draws on the framebuffer. Going to the game's screen makes a new one. */
  readonly game: Game<S>;
  /** The screens that follow a win and a loss. */
  readonly endScreens: { readonly won: string; readonly lost: string };
  /** How long an end screen stays before the first returns, if no button is needed for that. */
  readonly endScreenUs?: number;
  /** The button that pauses a game, and the screen that shows until it is pressed again. */
  readonly pause?: { readonly button: string; readonly screen: string };
  /** The button that starts a game. */
  readonly confirmButton: string;
  /** What the buttons do now, in English. */
  readonly hint: string;
  /** Goes to a screen, and draws it. The game's screen draws when `game` is reset. */
  show(screen: string): void;
  /** Handles a button on any screen but the game's and the pause's. */
  press(button: string): void;
  /** Puts the menus back to their defaults. Returns the presses that start a game as it was set. */
  forgetChoices(): string[];
}

/** The screen that follows a game, unless the firmware has hung or is still playing. */
export function endScreenAfter(firmware: Firmware, outcome: Outcome | null): string | undefined {
  if (outcome === null || outcome === "hung") return undefined;
  return firmware.endScreens[outcome === "won" ? "won" : "lost"];
}

/** When a game's next move is due, which is also when a pause would begin. */
export function nextMoveUs(game: Game): number {
  const ahead = game.clone();
  ahead.step();
  return ahead.moveUs;
}
