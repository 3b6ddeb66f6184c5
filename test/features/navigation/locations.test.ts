import { expect, test } from "vitest";
import { findDefinition, findReferences } from "../../../server/src/features/navigation/locations";
import { documentSymbols, workspaceSymbols } from "../../../server/src/features/navigation/symbols";
import { namesInTemplate } from "../../../server/src/features/navigation/template-names";
import { open, ROOT } from "../../support/fixture";
import { classy, cursorOn, kopsIn, twoKopsClusters, workers } from "./fixtures";

/** Each place as its file and line, with the range in angle brackets. */
function placesFrom(find, fixture, marked) {
  const { analysis, file, offset } = open(cursorOn(fixture, marked));
  return find(analysis, file, offset, false).map(({ path, range: { start, end } }) => {
    const line = analysis.workspace.file(path).text.split("\n")[start.line];
    const shown = `${line.slice(0, start.character)}<${line.slice(start.character, end.character)}>`;
    return `${path.slice(ROOT.length + 1)}: ${shown.trim()}`;
  });
}

const v1alpha3 = kopsIn("prod")
  .replaceAll("v1alpha2", "v1alpha3")
  .replace(/ {2}subnets:\n(.*\n){2}/, (block) => `  networking:\n${block.replaceAll(/^(?=.)/gm, "  ")}`);

test.each([
  ["a subnet", twoKopsClusters, "- eu-|west-1a #", "prod/cluster.yaml: - { name: <eu-west-1a>"],
  ["a subnet in v1alpha3", v1alpha3, "- eu-|west-1a #", "prod/cluster.yaml: - { name: <eu-west-1a>"],
  ["an instance group", twoKopsClusters, "instanceGroup: |control-a", "prod/groups.yaml: name: <control-a>"],
  ["a cluster label", twoKopsClusters, "cluster: main.example.com|", "prod/cluster.yaml: name: <main.example.com>"],
  ["a reference with a placeholder", workers, '-md-|0"', `templates.yaml: name: <\${NAME}-md-0>`],
  ["a class", classy, "class: |standard", "classes/standard.yaml: name: <standard>"],
  ["a worker class", classy, "md-0, class: |general", "classes/standard.yaml: - class: <general>"],
  ["a variable in a template", classy, "{{ .pro|xy.host", "classes/standard.yaml: - name: <proxy>"],
])("goes to the definition of %s", (_what, fixture, marked, place) => {
  expect(placesFrom(findDefinition, fixture, marked)).toEqual([place]);
});

test.each([
  ["a zone that is spelt like a subnet", twoKopsClusters, "zone: |eu-west-1a"],
  ["a template that is not in view", classy, "name: |small"],
  ["a field of the item in a loop", classy, "- {{ .pro|xy }}"],
])("goes nowhere from %s", (_what, fixture, marked) => {
  expect(placesFrom(findDefinition, fixture, marked)).toEqual([]);
});

test("finds a subnet's uses in its own cluster only", () => {
  expect(placesFrom(findReferences, twoKopsClusters, "{ name: |utility")).toEqual([
    'prod/cluster.yaml: - name: "<utility>',
    "prod/groups.yaml: subnets: [<utility>",
  ]);
});

test("tells a deployment class from a pool class of the same name", () => {
  expect(placesFrom(findReferences, classy, "- class: |general")).toEqual([
    "classes/standard.yaml: names: [<general>",
    "prod/cluster.yaml: - { name: md-0, class: <general>",
  ]);
});

test.each([
  ["{{ .a.b }} .c {{ (.d).e | f $g.h }}", ["a", "d"]],
  ["{{ with .a }}{{ .b }}{{ if .c }}{{ end }}{{ .d }}{{ else }}{{ .e }}{{ end }}{{ .f }}", ["a", "e", "f"]],
  ['{{ range $i := .a }}{{ index . "b" }}{{ index $ "c-d" }}{{ end }}', ["a", "c-d"]],
  ['{{/* .a */}}{{ printf "%s .b" .c 1.5 }}', ["c"]],
])("reads the top-level names of %s", (source, names) => {
  expect(namesInTemplate(source).map(({ start, end }) => source.slice(start, end))).toEqual(names);
});

test("outlines a file as kinds and names, with the parts that they define", () => {
  const [outline, ...others] = documentSymbols(open(classy).file);
  expect(others).toEqual([]);
  expect(outline).toMatchObject({ label: "ClusterClass standard", nameRange: { start: { line: 3, character: 8 } } });
  expect(outline.parts.map(({ label }) => label)).toEqual([
    "machine deployment class general",
    "machine pool class general",
    "variable proxy",
    "variable zones",
  ]);
});

test("finds objects across the workspace by some letters of their kind and name", () => {
  const found = workspaceSymbols(open(twoKopsClusters).analysis, "IGbast");
  expect(found.map(({ label, detail, path }) => [label, detail, path])).toEqual([
    ["InstanceGroup bastions", "main.example.com", `${ROOT}/prod/groups.yaml`],
    ["InstanceGroup bastions", "main.example.com", `${ROOT}/staging/groups.yaml`],
  ]);
});
