import { expect, test } from "vitest";
import { kops } from "../../server/src/model/object-types";
import { aboutChange, compareItems, describeChange, differs, fieldOf } from "../../server/src/rules/api";
import { defineRule } from "../../server/src/rules/engine/rule";
import { check, checkSilent } from "../support/check";
import { kopsCluster } from "../support/manifests";

const edit = (old, now) => `#- before cluster.yaml\n${kopsCluster(old)}#- cluster.yaml\n${kopsCluster(now)}`;

const onEdits = (look) =>
  defineRule({
    id: "test/edit",
    severity: "warning",
    summary: "",
    why: "",
    link: "",
    appliesTo: kops("Cluster"),
    check: (cluster, { baseline, report }) => look({ now: cluster.root, old: baseline.root }, report),
  });

const changeOf = (field) =>
  onEdits((object, report) => {
    const place = fieldOf(object, `spec.${field}`);
    if (differs(place)) report({ ...aboutChange(place), message: describeChange(place) });
  });

test.each([
  ["channel", "channel: a", 'channel: b\n#! warning: channel changes from "a" to "b"', 'Revert channel to "a"'],
  ["channel", "z: 1", "z: 1\nchannel: 2\n#! warning: from unset to 2", "Revert: remove channel"],
  [
    "cloudLabels",
    "cloudLabels:\n  a: b",
    'cloudLabels:\n#! warning: from {"a":"b"} to {"a":"c"}\n  a: c',
    "Revert cloudLabels",
  ],
  ["x", "x: a", "x: b\n#! warning: x changes", "Revert x"],
])("reverts %s to %j", (field, old, now, title) => {
  expect(check(changeOf(field), edit(old, now)).fix(title, kopsCluster(old)).manual).toBe(true);
});

test.each([
  ["x: { a: 1, b: c }", 'x: { b: "c", a: 1 }'],
  ["x: null", "z: 1"],
  ["x: a", "x: {{ .x }}"],
])("sees no change from %j to %j", (old, now) => {
  checkSilent(changeOf("x"), edit(old, now));
});

test.each([
  ["x: [{ name: b }, { name: c }]", [1, 1, 1]],
  ['x: [{ name: b }, { name: "{{ .a }}" }]', [1, 0, 0]],
])("pairs the items of %j by name", (now, expected) => {
  const counts = [];
  const counting = onEdits((object) => {
    const { kept, added, removed } = compareItems(fieldOf(object, "spec.x"));
    counts.push(kept.length, added.length, removed.length);
  });
  checkSilent(counting, edit("x: [{ name: a }, { name: b }]", now));
  expect(counts).toEqual(expected);
});
