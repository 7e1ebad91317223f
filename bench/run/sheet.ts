/** The games that a sheet has room for, those of all agents together. */
export const SHEET_ROWS = 32_768;

/**
 * A row for each game of a batch, in memory that a worker shares with the main thread. Sheets are
 * used over and over, so a benchmark allocates nothing for a game.
 *
 * In a batch of `count` games, the rows of the agent in `seat` start at `seat * count`.
 */
export interface Sheet {
  /** Places in `OUTCOMES`. */
  readonly outcome: Uint8Array;
  readonly length: Uint16Array;
  readonly steps: Int32Array;
  readonly durationUs: Float64Array;
  /** Equal for games with the same food and moves. Filled in for the first games of a run only. */
  readonly fingerprint: Float64Array;
}

export function newSheet(): Sheet {
  const column = (bytesInRow: number) => new SharedArrayBuffer(SHEET_ROWS * bytesInRow);
  return {
    outcome: new Uint8Array(column(1)),
    length: new Uint16Array(column(2)),
    steps: new Int32Array(column(4)),
    durationUs: new Float64Array(column(8)),
    fingerprint: new Float64Array(column(8)),
  };
}

/** A run of consecutive games in one arena, to be played by each of its agents. */
export interface Batch {
  readonly arena: number;
  readonly first: number;
  readonly count: number;
  readonly sheet: Sheet;
}
