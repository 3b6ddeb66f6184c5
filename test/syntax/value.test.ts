import { expect, test } from "vitest";
import { readPlain } from "../../server/src/syntax/scalars";
import { open } from "../support/fixture";
import { kopsCluster, object } from "../support/manifests";

const read = (text) => open(text).file.manifests[0];
const stateOf = (value) => (value.isSet ? "set" : value.isAbsent ? "absent" : "unknown");

test.each([
  ["yes", true],
  ["n", false],
  ["Off", false],
  ["~", null],
  ["1.30", 1.3],
  ["010", 8],
  ["0x10", 16],
  ["1_0", 10],
  ["089", 89],
  ["2024-01-01", "2024-01-01"],
  ["12:30", "12:30"],
  ["1.30.2", "1.30.2"],
  ["yES", "yES"],
])("reads unquoted %s as the real decoders do", (source, value) => {
  expect(readPlain(source)).toBe(value);
});

test.each([
  ["a written value", "a:\n  b: 1", "set"],
  ["a missing key", "a:\n  c: 1", "absent"],
  ["a missing parent", "c: 1", "absent"],
  ["null", "a:\n  b:", "absent"],
  ["a placeholder", "a:\n  b: ${B}", "unknown"],
  ["a placeholder in quotes", 'a:\n  b: "x-{{ .b }}"', "unknown"],
  ["a templated parent", "a: {{ toJson .a }}", "unknown"],
  ["a templated key beside it", "a:\n  {{ .k }}: 1", "unknown"],
  ["an include beside it", 'a:\n  c: 1\n  {{- include "x" . | nindent 4 }}', "unknown"],
  ["an include further down", 'a:\n  c:\n    {{- include "x" . | nindent 6 }}', "absent"],
  ["a key under an if", "a:\n  {{ if .x }}\n  b: 1\n  {{ end }}", "unknown"],
  ["a key after an if", "a:\n  {% if x %}\n  c: 1\n  {% endif %}\n  b: 1", "set"],
  ["a line that does not parse", "a:\n  c: 1\n  half\n  d: 1", "unknown"],
  ["a parent of the wrong type", "a: 1", "unknown"],
  ["a merged key", "x: &x { b: 1 }\na:\n  <<: *x", "set"],
])("%s is told apart", (_name, spec, state) => {
  expect(stateOf(read(kopsCluster(spec)).get("spec.a.b"))).toBe(state);
});

test("a merge overrides the keys before it, and not those after", () => {
  const cluster = read(kopsCluster("x: &x { a: 1, b: 1 }\nm:\n  a: 2\n  <<: *x\n  b: 2"));
  expect(cluster.get("spec.m").data).toEqual({ a: 1, b: 2 });
});

test("a list is incomplete where a template may change it", () => {
  const names = (subnets) => read(kopsCluster(`subnets:\n${subnets}`)).root.all("spec.subnets[].name");
  expect(names("- name: a").complete).toBe(true);
  expect(names("- name: a\n- name: {{ .b }}").complete).toBe(false);
  expect(names("{{ range .x }}\n- name: a\n{{ end }}")).toMatchObject({ complete: false, values: [{ string: "a" }] });
});

test("a block scalar keeps its template as text", () => {
  const value = read(kopsCluster("a: |\n  {{ if .x }}\n  b: 1\n  {{ end }}\nc: 1")).get("spec.a");
  expect([value.isUnknown, value.text]).toEqual([true, "{{ if .x }}\nb: 1\n{{ end }}\n"]);
});

test("a path in the usual API version finds the field in another", () => {
  const plane = read(
    object(
      "controlplane.cluster.x-k8s.io/v1beta1",
      "KubeadmControlPlane",
      "rolloutBefore:\n  certificatesExpiryDays: 30",
    ),
  );
  const days = plane.get("spec.rollout").get("before.certificatesExpiryDays");
  expect([days.number, days.fullName]).toEqual([30, "spec.rolloutBefore.certificatesExpiryDays"]);
});

test("an edit parses only the document that it touches", () => {
  const { analysis, file } = open(`${kopsCluster("a: 1")}---\n${kopsCluster("a: 2")}`);
  const edited = analysis.workspace.setText(file.path, file.text.replace("a: 1", "a: 10"));
  expect(edited.manifests.map((manifest, index) => manifest === file.manifests[index])).toEqual([false, true]);
});
