import assert from "node:assert/strict";
import { writeAtomic } from "../../support/atomic_file.ts";
import { checkNoClash, checkWritable } from "../../support/writable.ts";
import { scratch } from "../helpers.ts";

const namesIn = ({ dir }) => [...Deno.readDirSync(dir)].map(({ name }) => name);

/** Makes so many renames fail, as they do on Windows while another program holds the file. */
function failingRenames(count) {
  const { renameSync } = Deno;
  Deno.renameSync = (from, to) => {
    if (count-- > 0) throw new Deno.errors.PermissionDenied("Access is denied. (os error 5)");
    renameSync(from, to);
  };
  return { [Symbol.dispose]: () => Deno.renameSync = renameSync };
}

Deno.test("a file that is held for a moment is written after all", () => {
  using folder = scratch();
  using _held = failingRenames(2);
  writeAtomic(folder.write("a.csv", "old"), "new");
  assert.equal(Deno.readTextFileSync(folder.path("a.csv")), "new");
});

Deno.test("a file that stays held is left as it was, with no draft", () => {
  using folder = scratch();
  using _held = failingRenames(Infinity);
  assert.throws(() => writeAtomic(folder.write("a.csv", "old"), "new"), /cannot write .*denied/);
  assert.equal(Deno.readTextFileSync(folder.path("a.csv")), "old");
  assert.deepEqual(namesIn(folder), ["a.csv"]);
});

Deno.test("a path that ends in a slash is refused as a folder, and none is made", () => {
  using folder = scratch();
  assert.throws(() => checkWritable(folder.path("new") + "/"), /it is a folder/);
  assert.deepEqual(namesIn(folder), []);
});

Deno.test("an output may not be an input under another name", () => {
  using folder = scratch();
  Deno.symlinkSync(folder.write("keys.txt", ""), folder.path("link"));
  assert.throws(() => checkNoClash([folder.path("link")], [folder.path("keys.txt")]), /one file/);
  assert.throws(() => checkNoClash(["-", "/dev/stdout"], []), /one file/);
  checkNoClash(["-"], ["-"]);
});
