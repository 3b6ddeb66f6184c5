import { test } from "vitest";
import { checkRows } from "../../../server/src/rules/constraints/constraint-rule";
import { check, checkSilent } from "../../support/check";
import { kopsCluster } from "../../support/manifests";

const ruleOf = (...rows) => ({
  id: "test/table",
  severity: "error",
  appliesTo: () => true,
  check: checkRows(() => rows, { project: "kops", facts: {} }),
});

test("the first row that refuses a value speaks, unless the release lacks it", () => {
  const rows = [
    { at: "ClusterSpec.podCIDR", format: "strict-cidr", since: "1.30" },
    { at: "ClusterSpec.podCIDR", format: "cidr", says: "is unreadable." },
  ];
  check(ruleOf(...rows), kopsCluster("podCIDR: x\n#! error: no bits set"), { kops: "1.30" });
  check(ruleOf(...rows), kopsCluster("podCIDR: x\n#! error: unreadable"), { kops: "1.29" });
});

test("takes a null list item for an empty string", () => {
  check(ruleOf({ at: "ClusterSpec.sshAccess[]", format: "cidr" }), kopsCluster("sshAccess:\n-\n#! error"));
});

test("requires a field of a parent that is there, and of the spec", () => {
  const rule = ruleOf({ at: ["ClusterSpec.iam.legacy", "ClusterSpec.channel"], required: true });
  check(rule, kopsCluster("channel: stable\niam: {}\n#! error: legacy"));
  check(rule, kopsCluster("project: a").replace("spec:", "spec:\n#! error: channel"));
});

test("checks a key whatever its value is", () => {
  const rule = ruleOf({ at: "ClusterSpec.cloudLabels.*", keyFormat: "ip" });
  check(rule, kopsCluster("cloudLabels:\n  team: {{ .team }}\n# ^^^^ error: must be an IP address"));
});

test("tells an empty string from none only when asked to", () => {
  const rule = ruleOf({ at: "ClusterSpec.channel", is: "", refused: true });
  check(rule, kopsCluster('channel: ""\n#! error'));
  checkSilent(rule, kopsCluster("project: a"));
  checkSilent(ruleOf({ at: "ClusterSpec.channel", refused: true }), kopsCluster('channel: ""'));
});
