import { join } from "node:path";

/** Flags for a run that takes a moment. */
export const QUICK = [
  ...["--games", 24, "--horizon", 16, "--minibatch", 96, "--shards", 3, "--hidden", 12],
  ...["--validations", 3, "--validation-games", 4, "--test-games", 2, "--late-length", 0.3],
  ...["--late-starts", 0.5],
  ...["--set", "width=6", "--set", "height=4"],
].map(String);

/** The files of a run that must not depend on how it was carried out. */
export function filesOf(out) {
  const names = [
    "best/weights.bin",
    "best/model.json",
    "last/weights.bin",
    "last/model.json",
    "metrics.csv",
  ];
  return names.map((name) => Deno.readFileSync(join(out, name)));
}
