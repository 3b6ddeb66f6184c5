import { expect, test } from "vitest";
import { diagnose } from "../../../server/src/features/diagnostics";
import { findingsOf } from "../../support/check";
import { open, ROOT } from "../../support/fixture";
import { kopsCluster } from "../../support/manifests";

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
const limitsIn = (text) =>
  findingsOf(text).flatMap(({ rule, message, severity }) =>
    rule.id === "yaml/limit" ? `${severity}: ${message}` : [],
  );
const doubling = (count, twice) =>
  `a0: &a0 {x: 1}\n${lines(count, (at) => `a${at + 1}: &a${at + 1} ${twice(`*a${at}`)}`)}`;
const inBrackets = (depth, inner = "") => "[".repeat(depth) + inner + "]".repeat(depth);
const denseList = (count) => `x:\n${lines(count, (at) => `- - - key: a # ${at}`)}`;
const aliasing = `---\n${kopsCluster(`a: &a ${"x".repeat(9000)}\nb: [${"*a, ".repeat(100)}]`)}`;

test.each([
  ["flow nesting", kopsCluster(`x: ${"[".repeat(100_000)}`), "100 levels of nesting"],
  ["block nesting", kopsCluster(`x:\n${"- ".repeat(100_000)}a`), "100 levels of nesting"],
  ["nesting through an alias", kopsCluster(`a: &a ${inBrackets(60)}\nb: ${inBrackets(60, "*a")}`), "100 levels"],
  ["nesting in JSON", `{"apiVersion": "kops.k8s.io/v1alpha2", "spec": ${inBrackets(200)}}`, "100 levels"],
  ["aliases", kopsCluster(doubling(40, (alias) => `[${alias}, ${alias}]`)), "1,000,000 characters of alias"],
  ["merge keys", kopsCluster(doubling(40, (alias) => `{<<: [${alias}, ${alias}]}`)), "1,000,000 characters of alias"],
  ["a long aliased text", kopsCluster(`a: &a ${"x".repeat(9000)}\nb: [${"*a, ".repeat(200)}]`), "characters of alias"],
  ["a document's size", kopsCluster(`x: [${"a,".repeat(200_000)}]`), "500,000 YAML tokens in a document"],
  ["a document's lines", kopsCluster(lines(80_000, (at) => `key${at}: 1`)), "500,000 YAML tokens in a document"],
  ["a document's items", kopsCluster(denseList(40_000)), "500,000 YAML tokens in a document"],
  ["a document's tags", kopsCluster(lines(20_000, (at) => `a${at}: {{ .b | nindent 4 }}`)), "tokens in a document"],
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
  expect(limitsIn(aliasing.repeat(6))).toEqual([expect.stringContaining("3,000,000 YAML tokens in a file")]);
});

test("a file of too many tokens is not parsed at all", () => {
  const text = `---\n${kopsCluster(`chanel: stable\n${denseList(25_000)}`)}`.repeat(9);
  expect(findingsOf(text)).toMatchObject([
    { message: expect.stringContaining("3,000,000 YAML tokens in a file"), range: { start: { line: 0 } } },
  ]);
});

test("a document that lay past the limit is read once an edit brings it within", () => {
  const last = `---\n${kopsCluster("chanel: stable")}`;
  const { analysis, files } = open(aliasing.repeat(4) + last);
  const rulesOf = (file) => diagnose(analysis, file).map(({ rule }) => rule.id);
  expect(rulesOf(analysis.workspace.file(files[0].path))).toContain("yaml/limit");
  expect(rulesOf(analysis.workspace.setText(files[0].path, last))).not.toContain("yaml/limit");
});

test.each([
  ["nesting", `x: ${inBrackets(200)}`],
  ["size", denseList(230_000)],
])("beside a document past the limit on %s, the others of the file are still checked", (_, spec) => {
  const found = findingsOf(`${kopsCluster(spec)}---\n${kopsCluster("chanel: stable")}`);
  expect(found.map(({ rule }) => rule.id)).toEqual(expect.arrayContaining(["yaml/limit", "schema/unknown-key"]));
});

const LONG_PART = `${kopsCluster(`chanel: stable\n#${"x".repeat(250_000)}`)}---\n`;
const TOO_DEEP = kopsCluster(`x: ${inBrackets(200)}`);
const idsIn = (fixture) => findingsOf(fixture).map(({ rule }) => rule.id);

test.each([
  ["100 levels", `x: ${inBrackets(200)}`],
  ["100 levels", `x: {a: &a ${inBrackets(60)}, b: ${inBrackets(60, "*a")}}`],
  ["1,000,000 characters", `x: {a: &a ${"x".repeat(9000)}, b: [${"*a, ".repeat(200)}]}`],
])("a document past %s refuses a long file at once, on the line at fault", (limit, spec) => {
  const text = LONG_PART + kopsCluster(spec);
  const line = text.split("\n").findIndex((written) => written.includes(spec));
  expect(findingsOf(text)).toMatchObject([
    { message: expect.stringMatching(`^Nothing in this file is checked: .*${limit}`), range: { start: { line } } },
  ]);
});

test.each([
  ["a comment", `# cluster-yaml: ignore-file yaml/limit\n${LONG_PART}${TOO_DEEP}`],
  ["the config", `#- .cluster-yaml.yaml\nrules: {yaml/limit: "off"}\n#- cluster.yaml\n${LONG_PART}${TOO_DEEP}`],
])("where %s silences the limit, the rest of a long file is still checked", (_, fixture) => {
  expect(idsIn(fixture)).toContain("schema/unknown-key");
  expect(idsIn(fixture)).not.toContain("yaml/limit");
});

test.each(["warning", "info"])(
  "where the limit is lowered to %s, the rest of a long file is still checked",
  (severity) => {
    const config = `#- .cluster-yaml.yaml\nrules: {yaml/limit: ${severity}}\n`;
    expect(idsIn(`${config}#- cluster.yaml\n${LONG_PART}${TOO_DEEP}`)).toEqual(
      expect.arrayContaining(["yaml/limit", "schema/unknown-key"]),
    );
  },
);

test("a refused file is read for as long as a setting silences the limit", () => {
  const { analysis, files } = open(LONG_PART + TOO_DEEP);
  const { workspace } = analysis;
  const ids = () => diagnose(analysis, workspace.file(files[0].path)).map(({ rule }) => rule.id);
  expect(ids()).toEqual(["yaml/limit"]);
  workspace.settings.setEditorConfig({ rules: { "yaml/limit": "off" } }, [ROOT]);
  expect(ids()).toContain("schema/unknown-key");
  workspace.settings.setEditorConfig({}, [ROOT]);
  expect(ids()).toEqual(["yaml/limit"]);
});

test.each([
  ["nesting within the limit", kopsCluster(`x: ${inBrackets(97, "a")}`)],
  ["as many lines in a block of text", kopsCluster(`x: |\n${lines(80_000, (at) => `  key${at}: 1`)}`)],
  [
    "CRDs, however many",
    `${`kind: CustomResourceDefinition\n${denseList(25_000)}\n---\n`.repeat(9)}${kopsCluster("")}`,
  ],
  ["other YAML", `apiVersion: v1\nkind: ConfigMap\nx: ${inBrackets(200)}\n#${"x".repeat(10_000_000)}`],
  [
    "findings that are ignored",
    `# cluster-yaml: ignore-file yaml/duplicate-key\n${kopsCluster(`cloudLabels:\n${lines(900, () => "  a: b")}\nnodeLabels:\n  a: b`)}`,
  ],
])("says nothing of %s", (_, text) => expect(limitsIn(text)).toEqual([]));
