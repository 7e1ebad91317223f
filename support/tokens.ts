/** The words on one line of a typed file. */
export interface Row {
  /** From 1, as an editor counts. */
  readonly line: number;
  readonly words: readonly string[];
}

// `\s` covers no-break spaces and the byte-order mark. U+FFFD is what is left of a no-break
// space that was saved in an 8-bit encoding.
const SEPARATORS = /[\s,;:|"'“”‘’、\u200b\ufffd]+/;
const LINE_END = /\r\n?|\n/;

/**
 * Splits a file that a person typed, pasted or saved from a spreadsheet into rows of lower-case
 * words. Any common separator will do, quotes are dropped, and so are empty rows and whatever
 * `comment`, a global pattern, matches.
 */
export function tokenise(text: string, comment: RegExp): Row[] {
  return text
    .normalize("NFKC") // Full-width digits and commas, as a Chinese keyboard types them.
    .replace(/^```.*/gm, "") // The fence round a snippet from a forum.
    .replace(comment, (found) => found.replace(/[^\r\n]+/g, " "))
    .toLowerCase()
    .split(LINE_END)
    .map((row, index) => ({ line: index + 1, words: row.split(SEPARATORS).filter(Boolean) }))
    .filter((row) => row.words.length > 0);
}
