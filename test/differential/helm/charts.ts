import fc from "fast-check";

/** A template that prints expressions as the fields of an object of ours. */
const printing = (...expressions) =>
  [
    "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nmetadata:\n  name: {{ .Template.Name }}\nspec:",
    ...expressions.map((expression, index) => `  e${index}: {{ ${expression} | toJson }}`),
  ].join("\n");

const metadata = (name, more = {}) => JSON.stringify({ apiVersion: "v2", name, version: "1.0.0", ...more });

const chart = (folder, values, more = {}) => ({
  [`${folder}Chart.yaml`]: metadata(folder.split("/").at(-2) ?? "top", more),
  [`${folder}values.yaml`]: JSON.stringify(values),
  [`${folder}templates/a.yaml`]: printing(".Values", ".Chart.Name", ".Chart.IsRoot", ".Template"),
});

const needs = (...dependencies) => ({ dependencies: dependencies.map((one) => ({ version: "1.0.0", ...one })) });

const object = (name) => `apiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nmetadata: {name: ${name}}\n`;

/** Files by their paths. Those named `given*.yaml` are passed with `--values`. */
export const CHARTS = {
  "built-in objects": {
    "Chart.yaml": metadata("top", { appVersion: "v1", keywords: ["a"], annotations: { a: "b" } }),
    "templates/a.yaml": printing(
      ".Chart",
      ".Release",
      ".Capabilities.KubeVersion",
      ".Capabilities.KubeVersion.GitVersion",
      ".Capabilities.APIVersions",
      '.Capabilities.APIVersions.Has "apps/v1"',
      'lookup "v1" "Secret" "a" "b"',
    ),
  },
  files: {
    ...chart("", {}),
    ".helmignore": "*.bak\nhidden/\n",
    "files/a.txt": "a\n",
    "files/a.bak": "old",
    "files/deep/b.txt": "b\n\nc",
    "hidden/c.txt": "c",
    "templates/b.yaml": printing(
      ...["files/a.txt", "files/a.bak", "hidden/c.txt", "values.yaml", "./files/a.txt"].map(
        (name) => `.Files.Get "${name}"`,
      ),
      ...["files/*", "files/**", "**.txt", "files/{a,b}.t?t"].map((glob) => `(.Files.Glob "${glob}").AsConfig`),
      '(.Files.Glob "files/*").AsSecrets',
      '.Files.Lines "files/deep/b.txt"',
    ),
  },
  "conditions, tags and aliases": {
    ...chart(
      "",
      { one: { up: false }, tags: { x: false, y: true } },
      needs(
        { name: "sub", alias: "one", condition: "absent,one.up" },
        { name: "sub", alias: "two", tags: ["x"] },
        { name: "sub", alias: "three", tags: ["x", "y"] },
        { name: "sub", alias: "four", tags: ["x"], condition: "four.up" },
      ),
    ),
    ...chart("charts/sub/", { up: true }),
    ...chart("charts/unlisted/", { a: 1 }),
    "templates/b.yaml": printing("keys .Subcharts | sortAlpha", ".Subcharts.three.Chart.Name"),
  },
  "imported values": {
    ...chart(
      "",
      { mine: { a: 1 } },
      needs({ name: "sub", "import-values": ["data", { child: "inner", parent: "mine" }] }),
    ),
    ...chart("charts/sub/", { exports: { data: { b: 2 } }, inner: { a: 3, c: 4 } }),
    "given.yaml": "sub: {inner: {c: 5}}",
  },
  "libraries, and which definition wins": {
    ...chart("", {}, needs({ name: "common" })),
    "charts/common/Chart.yaml": metadata("common", { type: "library" }),
    "charts/common/templates/_a.tpl": '{{ define "a" }}common{{ end }}{{ define "b" }}common{{ end }}',
    "charts/common/templates/object.yaml": object("unprinted"),
    "templates/_a.tpl": '{{ define "a" }}first{{ end }}',
    "templates/_b.tpl": '{{ define "a" }}second{{ end }}',
    "templates/b.yaml": printing('include "a" .', 'include "b" .'),
    "templates/NOTES.txt": object("notes"),
  },
  separators: {
    "Chart.yaml": metadata("top"),
    "templates/a.yaml": `\n\n---\n${object("a")}--- # b\n${object("b")}---\n---\n${object("c")}text: |\n  a\n\n`,
  },
  "a required value": { ...chart("", {}), "templates/b.yaml": '{{ required "a" .Values.a }}' },
  "a failure in the notes": { ...chart("", {}), "templates/NOTES.txt": "{{ .Values.a.b }}" },
  "output that is not YAML": { ...chart("", {}), "templates/b.yaml": "a: b: c" },
  "values that are a list": { ...chart("", {}), "given.yaml": "- a" },
};

const mapOf = (value) => fc.dictionary(fc.constantFrom("a", "b", "c"), value, { maxKeys: 3 });
const leaf = fc.constantFrom(1, "", "text", null, [2]);
const plain = mapOf(fc.oneof(leaf, mapOf(leaf)));
const valuesWith = (more) =>
  fc
    .tuple(plain, fc.record({ global: mapOf(fc.constantFrom(1, 2)), ...more }, { requiredKeys: [] }))
    .map(([a, b]) => ({ ...a, ...b }));
const middle = valuesWith({ leaf: valuesWith({}) });
const top = valuesWith({ sub: middle });

/** Helm 4.2 keeps a null in a subchart's defaults only if values are given for that subchart. We always leave it out. */
const withoutNulls = (values) => JSON.parse(JSON.stringify(values), (_, value) => value ?? undefined);

/** Three levels of charts and two values files, whose keys often meet. */
export const generatedCharts = (seed, numRuns) =>
  fc.sample(fc.tuple(top, middle, valuesWith({}), top, top), { seed, numRuns }).map(([a, b, c, first, second]) => ({
    ...chart("", a, needs({ name: "sub" })),
    ...chart("charts/sub/", withoutNulls(b), needs({ name: "leaf" })),
    ...chart("charts/sub/charts/leaf/", withoutNulls(c)),
    "given1.yaml": JSON.stringify(first),
    "given2.yaml": JSON.stringify(second),
  }));
