import * as fc from "fast-check";
import { InputError } from "../support/input_error.ts";

const SCRAPS = [
  ..."\"'{}[],:#.-01 \n\\/*=e",
  "null",
  "1e99",
  "99999999999",
  "__proto__",
  "é",
  "\ufeff",
];

/** A text with a few pieces cut out, put in, or with its end cut off. */
export function damaged(text) {
  const edit = fc.tuple(
    fc.nat(text.length),
    fc.oneof(fc.nat(3), fc.nat(text.length)),
    fc.constantFrom("", ...SCRAPS),
  );
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) =>
    edits.reduce(
      (soFar, [at, cut, scrap]) => soFar.slice(0, at) + scrap + soFar.slice(at + cut),
      text,
    )
  );
}

/** Checks that `read` takes damaged copies of a text, or refuses them as bad input: nothing else. */
export async function assertSurvivesDamage(text, read, numRuns = 300) {
  let refusals = 0;
  await fc.assert(
    fc.asyncProperty(damaged(text), async (broken) => {
      try {
        await read(broken);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        refusals++;
      }
    }),
    { seed: 1, numRuns },
  );
  if (refusals === 0) throw new Error("no damage was ever noticed");
}
