import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { rulesPage } from "../../scripts/rule-docs";
import { ruleIds, rules } from "../../server/src/rules";

test("docs/rules.md is current; `npm run docs` rewrites it", () => {
  expect(readFileSync("docs/rules.md", "utf8")).toBe(rulesPage());
});

test("each rule has an id of its own, a summary, a reason and a public link", () => {
  expect(new Set(ruleIds).size).toBe(rules.length);
  for (const rule of rules) {
    expect(rule).toMatchObject({
      id: expect.stringMatching(/^[a-z-]+\/[a-z\d-]+$/),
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
