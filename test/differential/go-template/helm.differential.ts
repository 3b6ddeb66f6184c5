import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compare } from "./compare";
import { DATA } from "./data";
import { calls, formats, layouts, merges, printing, programs, versions } from "./generate";

const seed = Number(process.env.SEED ?? 1);

test("written templates give what Helm gives", () => {
  const templates = readFileSync(new URL("templates.txt", import.meta.url), "utf8")
    .trimEnd()
    .split("\n");
  expect(compare(templates.map((template) => ({ template, data: DATA })))).toEqual({ differences: [], share: 1 });
});

test.each([
  ["calls", calls, 2500, 0.75],
  ["formats", formats, 800, 0.9],
  ["versions", versions, 800, 1],
  ["printing", printing, 600, 1],
  ["merges", merges, 400, 1],
  ["layouts", layouts, 200, 1],
  ["programs", programs, 300, 1],
])("generated %s give what Helm gives", (_, generator, numRuns, leastShare) => {
  const { differences, share } = compare(fc.sample(generator, { seed, numRuns, unbiased: true }));
  expect(differences).toEqual([]);
  expect(share).toBeGreaterThanOrEqual(leastShare);
});
