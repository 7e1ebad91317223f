import { InputError } from "./input_error.ts";

/** One line of a typed file. */
export interface Line {
  /** From 1, as an editor counts. */
  readonly line: number;
  readonly text: string;
}

/** The words on one line of a typed file. */
export interface Row {
  /** From 1, as an editor counts. */
  readonly line: number;
  readonly words: readonly string[];
}

// `\s` covers no-break spaces and the byte-order mark.
const SEPARATORS = /[\s,;:|"'“”‘’、\u200b]+/;
/** The fence round a snippet from a forum. */
const FENCE = "```";

/** A file's lines, one at a time, whichever system's line ends it has. */
export function* linesOf(text: string): Generator<Line> {
  const lineEnd = /\r\n?|\n/g;
  for (let line = 1, start = 0; start < text.length; line++) {
    const end = lineEnd.exec(text)?.index ?? text.length;
    yield { line, text: text.slice(start, end) };
    start = lineEnd.lastIndex || text.length;
  }
}

/**
 * The lines of a file that a person typed, pasted or saved from a spreadsheet, each as `uncomment`
 * leaves it. A line that held only a comment is dropped.
 */
export function* typedLines(text: string, uncomment: (line: string) => string): Generator<Line> {
  // NFKC turns the full-width digits and commas of a Chinese keyboard into plain ones.
  for (const typed of linesOf(text.replace(/^\ufeff/, "").normalize("NFKC"))) {
    const kept = uncomment(typed.text);
    if (kept.startsWith(FENCE) || (kept !== typed.text && kept.trim() === "")) continue;
    if (kept.includes("\ufffd")) {
      throw new InputError(
        `line ${typed.line} has bytes that are not UTF-8 text. Save the file again as UTF-8.`,
      );
    }
    yield { line: typed.line, text: kept };
  }
}

/** A line's words, in lower case. Any common separator will do, and quotes are dropped. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().split(SEPARATORS).filter(Boolean);
}

/** The rows of words in a typed file, less empty ones and whatever `comment` matches in a line. */
export function* tokenise(text: string, comment: RegExp): Generator<Row> {
  for (const typed of typedLines(text, (line) => line.replace(comment, ""))) {
    const words = typed.text === "" ? [] : wordsOf(typed.text);
    if (words.length > 0) yield { line: typed.line, words };
  }
}
