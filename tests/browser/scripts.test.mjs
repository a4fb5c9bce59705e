import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { Linter } from "eslint";

// A second function of the same name silently replaces the first, and tsc allows it.
test("the scripts, which share one scope, declare no name twice", () => {
  const folder = new URL("../../src/web/scripts/", import.meta.url);
  const files = readdirSync(folder).filter((name) => name.endsWith(".js"));
  const joined = files.map((name) => readFileSync(new URL(name, folder), "utf8")).join("\n");
  const settings = { languageOptions: { sourceType: "script" }, rules: { "no-redeclare": "error" } };
  const clashes = new Linter().verify(joined, settings).map(({ message }) => message);
  assert.deepEqual(clashes, []);
});
