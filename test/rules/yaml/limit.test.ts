import { expect, test } from "vitest";
import { diagnose } from "../../../server/src/features/diagnostics";
import { findingsOf } from "../../support/check";
import { open } from "../../support/fixture";
import { kopsCluster } from "../../support/manifests";

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
const limitsIn = (text) =>
  findingsOf(text).flatMap(({ rule, message, severity }) =>
    rule.id === "yaml/limit" ? `${severity}: ${message}` : [],
  );
const doubling = (count, twice) =>
  `a0: &a0 {x: 1}\n${lines(count, (at) => `a${at + 1}: &a${at + 1} ${twice(`*a${at}`)}`)}`;
const inBrackets = (depth, inner = "") => "[".repeat(depth) + inner + "]".repeat(depth);
const aliasing = `---\n${kopsCluster(`a: &a ${"x".repeat(9000)}\nb: [${"*a, ".repeat(100)}]`)}`;

test.each([
  ["flow nesting", kopsCluster(`x: ${"[".repeat(100_000)}`), "100 levels of nesting"],
  ["block nesting", kopsCluster(`x:\n${"- ".repeat(100_000)}a`), "100 levels of nesting"],
  ["nesting through an alias", kopsCluster(`a: &a ${inBrackets(60)}\nb: ${inBrackets(60, "*a")}`), "100 levels"],
  ["nesting in JSON", `{"apiVersion": "kops.k8s.io/v1alpha2", "spec": ${inBrackets(200)}}`, "100 levels"],
  ["aliases", kopsCluster(doubling(40, (alias) => `[${alias}, ${alias}]`)), "1,000,000 characters of alias"],
  ["merge keys", kopsCluster(doubling(40, (alias) => `{<<: [${alias}, ${alias}]}`)), "1,000,000 characters of alias"],
  ["a long aliased text", kopsCluster(`a: &a ${"x".repeat(9000)}\nb: [${"*a, ".repeat(200)}]`), "characters of alias"],
  ["documents", kopsCluster("") + "---\n".repeat(20_000), "20,000 documents in a file"],
  ["lines", kopsCluster("") + "#\n".repeat(250_000), "250,000 lines and commas in a file"],
  ["a file's size", `${kopsCluster("")}#${"x".repeat(10_000_000)}`, "10,000,000 bytes in a file"],
  ["findings of one rule", kopsCluster(lines(1200, (at) => `key${at}: 1`)), "1,000 findings in a file"],
  ["findings of many objects", lines(1200, (at) => `---\n${kopsCluster(`key${at}: 1`)}`), "1,000 findings in a file"],
])("names the limit on %s", (_, text, limit) => {
  expect(limitsIn(text)).toEqual([expect.stringMatching(new RegExp(`^error: .* the limit of .*${limit}`))]);
  expect(findingsOf(text).length).toBeLessThanOrEqual(1001);
});

test("aliases that are spread over documents count together", () => {
  expect(limitsIn(aliasing.repeat(6))).toEqual([
    expect.stringContaining("3,000,000 characters of alias expansion in a file"),
  ]);
});

test("a document that lay past the limit is read once an edit brings it within", () => {
  const last = `---\n${kopsCluster("chanel: stable")}`;
  const { analysis, files } = open(aliasing.repeat(4) + last);
  const rulesOf = (file) => diagnose(analysis, file).map(({ rule }) => rule.id);
  expect(rulesOf(analysis.workspace.file(files[0].path))).toContain("yaml/limit");
  expect(rulesOf(analysis.workspace.setText(files[0].path, last))).not.toContain("yaml/limit");
});

test("beside a document past a limit, the others of the file are still checked", () => {
  const found = findingsOf(`${kopsCluster(`x: ${inBrackets(200)}`)}---\n${kopsCluster("chanel: stable")}`);
  expect(found.map(({ rule }) => rule.id)).toEqual(expect.arrayContaining(["yaml/limit", "schema/unknown-key"]));
});

test("an anchor of any name is followed in a long document", () => {
  const items = lines(900, (at) => `- name: file${at}`);
  const found = findingsOf(kopsCluster(`channel: &-shared stable\nfileAssets:\n${items}\n- name: *-shared`));
  expect(found.map(({ rule }) => rule.id)).not.toContain("yaml/syntax");
});

test.each([
  ["nesting within the limit", kopsCluster(`x: ${inBrackets(97, "a")}`)],
  ["a long block of text", kopsCluster(`x: |\n${lines(80_000, (at) => `  key${at}: 1`)}`)],
  ["other YAML", `apiVersion: v1\nkind: ConfigMap\nx: ${inBrackets(200)}\n#${"x".repeat(10_000_000)}`],
  [
    "findings that are ignored",
    `# cluster-yaml: ignore-file yaml/duplicate-key\n${kopsCluster(`cloudLabels:\n${lines(1200, () => "  a: b")}\nnodeLabels:\n  a: b`)}`,
  ],
])("says nothing of %s", (_, text) => expect(limitsIn(text)).toEqual([]));
