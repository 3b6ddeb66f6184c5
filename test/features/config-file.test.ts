import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { diagnose } from "../../server/src/features/diagnostics";
import { configSchema } from "../../server/src/workspace/settings/config";
import { completionAt, hoverAt } from "../support/editing";
import { open } from "../support/fixture";

const config = (text) => `#- .cluster-yaml.yaml\n${text}`;
const lenient = { onProblem() {} };

function problemsIn(text) {
  const { analysis, file } = open(config(text), lenient);
  const marked = ({ start, end }) => file.text.slice(file.lines.offsetAt(start), file.lines.offsetAt(end));
  return diagnose(analysis, file).map(({ range, message }) => [marked(range), message]);
}

test.each([
  ["kopsVerson: 1.33\n", "kopsVerson", '"kopsVerson" is not a known key. Did you mean "kopsVersion"?'],
  ["kopsVersion: latest\n", "latest", "kopsVersion is not valid: kopsVersion must be a version such as 1.36."],
  ["rules:\n  yaml/sintax: off\n", "yaml/sintax", '"rules.yaml/sintax" is not a rule. Did you mean "yaml/syntax"?'],
  ["rules:\n  yaml/syntax: loud\n", "loud", expect.stringContaining("error, warning, info or off")],
  ["baseline: --output=x\n", "--output=x", expect.stringContaining("a git ref")],
])("marks the fault in %j", (text, marked, message) => {
  expect(problemsIn(text)).toEqual([[marked, message]]);
});

test("an unquoted version and off are taken as written", () => {
  const text = "kopsVersion: 1.30\nrules:\n  yaml/syntax: off\nexclude:\n";
  expect(problemsIn(text)).toEqual([]);
  const { settings } = open(config(text)).analysis.workspace;
  expect(settings.inFolder("/repo")).toMatchObject({ kops: { version: "1.30" }, rules: { "yaml/syntax": "off" } });
});

test("completes keys, rule ids and values", () => {
  expect(completionAt(config("ru$0"), lenient).accept("rules")).toBe("rules:\n  $0");
  expect(completionAt(config("rules:\n  $0\n"), lenient).labels).toContain("schema/unknown-key");
  expect(completionAt(config("kopsVersion: $0\n"), lenient).accept("1.30")).toBe('kopsVersion: "1.30"\n');
});

test("explains a key and a rule", () => {
  expect(hoverAt(config("base$0line: none\n"))).toContain("merge base");
  expect(hoverAt(config("rules:\n  yaml/syn$0tax: off\n"))).toContain("not valid YAML");
});

test("the extension's settings are the config file's keys, and one for the editor alone", () => {
  const { properties } = JSON.parse(readFileSync("package.json", "utf8")).contributes.configuration;
  const { "clusterYaml.problems": __, ...shared } = properties;
  const described = (entries, prefix) => Object.entries(entries).map(([key, { type }]) => [prefix + key, type]);
  expect(described(shared, "")).toEqual(described(configSchema().properties, "clusterYaml."));
});

test.each([
  ["its size", `#${"x".repeat(100_000)}`, "100,000 characters"],
  ["wildcards", `exclude: ["a/${"*a".repeat(30)}"]`, "4 wildcards"],
  ["aliases", `a: &a [x]\nb: [${"*a,".repeat(200)}]`, "100 uses"],
])("names the limit on %s", (_, text, limit) => expect(JSON.stringify(problemsIn(text))).toContain(limit));
