/** What a terminal obeys instead of showing: control characters, and overrides of the direction. */
const CONTROL = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Text that a terminal shows as it is. Its lines and tabs stay, and JSON keeps its value. */
export function printable(text: string): string {
  return text.replaceAll("\r\n", "\n")
    .replace(CONTROL, (mark) => mark === "\n" || mark === "\t" ? mark : escaped(mark));
}

/**
 * A user's name for something, as it goes into a sentence or a table's cell.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * assert.equal(oneLine("a\nb\x1b[2J"), "a\\u000ab\\u001b[2J");
 * ```
 */
export function oneLine(text: string): string {
  return text.replace(CONTROL, escaped);
}

function escaped(mark: string): string {
  return `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
