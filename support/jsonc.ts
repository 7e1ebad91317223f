import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { InputError, quoted } from "./input_error.ts";

const MAX_DEPTH = 100;

const CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'names and words need straight double quotes, as in "this"',
  InvalidNumberFormat: "a number is written wrongly",
  PropertyNameExpected: "a name in double quotes is missing",
  ValueExpected: "a value is missing",
  ColonExpected: "a colon is missing",
  CommaExpected: "a comma is missing",
  CloseBraceExpected: "a } is missing",
  CloseBracketExpected: "a ] is missing",
  EndOfFileExpected: "there is more after the end",
  UnexpectedEndOfComment: "a comment is never closed",
  UnexpectedEndOfString: "a closing quote is missing",
  InvalidUnicode: "a backslash starts no escape. In a path, write / for it",
  InvalidEscapeCharacter: "a backslash starts no escape. In a path, write / for it",
};

/** Parses JSON that may have comments and trailing commas. A name may not come twice. */
export function parseJsonc(text: string): unknown {
  const errors: ParseError[] = [];
  const tree = treeOf(text, errors);
  if (errors.length === 0) return valueOf(tree!, text, 0);
  const [{ error, offset, length }] = errors;
  const place = length > 0 ? `at ${quoted(text.slice(offset, offset + length))}` : "at its end";
  const cause = CAUSES[printParseErrorCode(error)] ?? "this is not JSON";
  throw new InputError(`line ${lineAt(text, offset)}, ${place}: ${cause}`);
}

function treeOf(text: string, errors: ParseError[]): Node | undefined {
  try {
    return parseTree(text, errors, { allowTrailingComma: true });
  } catch (error) {
    throw error instanceof RangeError ? tooDeep() : error; // The parser recurses.
  }
}

function valueOf({ type, value, children = [] }: Node, text: string, depth: number): unknown {
  if (depth > MAX_DEPTH) throw tooDeep();
  if (type === "array") return children.map((item) => valueOf(item, text, depth + 1));
  if (type !== "object") return value;
  const fields = new Map<string, unknown>();
  for (const [name, field] of children.map((property) => property.children!)) {
    if (fields.has(name.value)) {
      throw new InputError(
        `line ${lineAt(text, name.offset)}: ${quoted(name.value)} is given twice. Keep one`,
      );
    }
    fields.set(name.value, valueOf(field, text, depth + 1));
  }
  return Object.fromEntries(fields);
}

function tooDeep(): InputError {
  return new InputError(`its brackets are nested more than ${MAX_DEPTH} deep`);
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}
