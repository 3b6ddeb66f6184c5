import { test } from "vitest";
import { schemaRules } from "../../../server/src/rules/schema";
import { yamlRules } from "../../../server/src/rules/yaml";
import { check, checkSilent } from "../../support/check";
import { kopsCluster } from "../../support/manifests";

const rules = [...yamlRules, ...schemaRules];
const around = (line) => kopsCluster(`channel: stable\n${line}\ncloudProvider: aws`);

test.each([
  ["kubelet", "needs a colon", "Add the colon", "kubelet:"],
  ["dnsZone:example.com", "needs a space", "Add the space", "dnsZone: example.com"],
  ["dnsZone: a: b", "needs quotes", "Quote the value", 'dnsZone: "a: b"'],
])("the broken line %s is named and mended", (line, words, title, fixed) => {
  check(rules, around(`${line}\n#! error: ${words}`)).fix(title, around(fixed));
});

test("a tab is replaced by the file's indentation", () => {
  const text = `${kopsCluster("channel: stable")}\tdnsZone: a\n#! error: tabs\n`;
  check(rules, text).fix("Indent with spaces", (file) => file.replace("\t", "  "));
});

test("an unclosed quote is reported where it opens", () => {
  check(rules, around('dnsZone: "example.com\n#! error'));
});

test("the rest of a half-typed document is still checked", () => {
  check(rules, around("kube\n#! error: colon\nkubernetesVersion: 1.30\n#! error: must be a string"));
});

test("an alias needs its anchor in the same document", () => {
  check(rules, `${kopsCluster("channel: &c stable")}---\n${kopsCluster("channel: *c\n#! error: No anchor")}`);
});

test("broken YAML that is not ours gets no answer", () => {
  checkSilent(
    rules,
    "kind: Kustomization\npatches:\n- target:\n    apiVersion: kops.k8s.io/v1alpha2\n  half\n  a: 1\n",
  );
});

test("the first of two equal keys is marked, and removed", () => {
  const text = kopsCluster("channel: alpha\n#! warning: has no effect\nchannel: stable");
  check(rules, text).fix("Remove this one", kopsCluster("channel: stable"));
});

test("a key in both branches of a template is no duplicate", () => {
  checkSilent(rules, kopsCluster("{{ if .a }}\nchannel: alpha\n{{ else }}\nchannel: stable\n{{ end }}"));
});

test("a comment that names no rule is mended", () => {
  const text = kopsCluster("channel: a # cluster-yaml: ignore yaml/sintax\n#! warning: not understood");
  check(rules, text).fix('Use "yaml/syntax"', (file) => file.replace("sintax", "syntax"));
  checkSilent(rules, kopsCluster("# cluster-yaml: kops=1.33 kubernetes=1.32\nchannel: a"));
});
