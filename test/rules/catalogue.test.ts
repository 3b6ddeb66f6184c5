import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { manualOfRules } from "../../scripts/rule-docs";
import { ruleIds, rules } from "../../server/src/rules";

test("the manual of rules is current; `npm run docs` rewrites it", () => {
  const pages = readdirSync("docs/rules", { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".md"));
  const paths = ["docs/rules.md", ...pages.map((name) => `docs/rules/${name.replaceAll("\\", "/")}`)];
  expect(Object.fromEntries(paths.map((path) => [path, readFileSync(path, "utf8")]))).toEqual(manualOfRules());
});

test("each rule has an id of its own, a summary, a reason and a public link", () => {
  expect(new Set(ruleIds).size).toBe(ruleIds.length);
  for (const rule of rules) {
    expect(rule).toMatchObject({
      id: expect.stringMatching(/^[a-z\d-]+\/[a-z\d-]+$/),
      summary: expect.stringMatching(/\.$/),
      why: expect.stringMatching(/\.$/),
      link: expect.stringMatching(/^https:\/\//),
    });
  }
});

test("a rule supersedes only rules that exist", () => {
  expect(rules.flatMap(({ supersedes = [] }) => supersedes).filter((id) => !ruleIds.includes(id))).toEqual([]);
});

test("the manual names only rules that exist", () => {
  const pages = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []))];
  const families = [...new Set(ruleIds.map((id) => id.split("/")[0]))].join("|");
  const named = pages.flatMap(
    (page) => readFileSync(page, "utf8").match(new RegExp(`(?<=\`)(?:${families})/[a-z-]+(?=\`)`, "g")) ?? [],
  );
  expect(named.filter((id) => !ruleIds.includes(id))).toEqual([]);
});
