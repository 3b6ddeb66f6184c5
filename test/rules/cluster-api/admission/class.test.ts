import { describe, expect, test } from "vitest";
import { parseTemplate, problemIn } from "../../../../server/src/syntax/templates/go/parse";
import { documents } from "../../../support/manifests";
import { cluster, clusterClass, expectErrors, expectFix, oldClass, templateRef } from "./objects";

const GROUP = "topology.workers.machineDeployments[0]";
const WORKER = "workers.machineDeployments[0]";
const sizes = { "cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size": "3" };
const check = { checks: { nodeStartupTimeoutSeconds: 60 } };
const both = (ofClass, ofCluster) =>
  documents(clusterClass(ofClass), cluster({ [`${GROUP}.class`]: "general", ...ofCluster }));

const STEP = "patches[0].definitions[0].jsonPatches[0]";
const SELECTOR = "patches[0].definitions[0].selector";
const patched = (fields) =>
  clusterClass({
    variables: [{ name: "proxy" }],
    [SELECTOR]: { ...templateRef("PlaneTemplate"), name: undefined, matchResources: { controlPlane: true } },
    [STEP]: { op: "add", path: "/spec/a", value: 1 },
    ...fields,
  });
const from = (valueFrom) => patched({ [STEP]: { op: "add", path: "/spec/a", valueFrom } });
const forWorkers = (name) =>
  patched({
    [`${SELECTOR}.kind`]: "DockerMachineTemplate",
    [`${SELECTOR}.matchResources`]: { machineDeploymentClass: { names: [name] } },
  });

test.each([
  ["unknown-worker-class class", (v) => both({}, { [`${GROUP}.class`]: v }), "genral", "general"],
  [
    "class-versions version",
    (v) => both({ kubernetesVersions: ["v1.33.4"] }, { "topology.version": v }),
    "v1.33.5",
    "1.33.4",
  ],
  [
    "class-versions kubernetesVersions[1]",
    (v) => clusterClass({ kubernetesVersions: ["v1.31.1", v] }),
    "v1.33.0",
    "v1.32.0",
  ],
  [
    "class-versions kubernetesVersions[1]",
    (v) => clusterClass({ kubernetesVersions: ["v1.31.1", v] }),
    "v1.31.1",
    "v1.31.1+b",
  ],
  [
    "topology-autoscaler-replicas replicas",
    (v) => both({ [`${WORKER}.metadata.annotations`]: sizes }, { [`${GROUP}.replicas`]: v }),
    0,
    undefined,
  ],
  [
    "topology-health-check enabled",
    (v) => both({ [`${WORKER}.healthCheck`]: v }, { [`${GROUP}.healthCheck.enabled`]: true }),
    undefined,
    check,
  ],
  [
    "topology-health-check healthCheck",
    (v) => both({}, { "topology.controlPlane.healthCheck": v }),
    check,
    { enabled: false },
  ],
  [
    "topology-health-check machineHealthCheck",
    (v) => oldClass({ "controlPlane.machineHealthCheck": v }),
    { maxUnhealthy: 1 },
    {},
  ],
  ["invalid-patch name", (v) => patched({ "patches[0].name": v }), "", "proxy"],
  ["invalid-patch name", (v) => patched({ "patches[0].name": v }), "inline", "proxy"],
  [
    "invalid-patch definitions",
    (v) => patched({ "patches[0]": { name: "a", external: v } }),
    undefined,
    { validateTopologyExtension: "a" },
  ],
  ["invalid-patch path", (v) => patched({ [`${STEP}.path`]: v }), "/metadata/a", "/spec/a"],
  ["invalid-patch path", (v) => patched({ [`${STEP}.path`]: v }), "/spec/a/1", "/spec/a/0", "/spec/a/-"],
  ["invalid-patch path", (v) => patched({ [`${STEP}.path`]: "/spec/a/0/b", [`${STEP}.op`]: v }), "remove", "add"],
  ["invalid-patch value", (v) => patched({ [`${STEP}.value`]: v }), undefined, false, ""],
  ["invalid-patch template", (v) => from({ variable: v, template: "{{ .a }}" }), "proxy", undefined],
  ["patch-variable variable", (v) => from({ variable: v }), "proxi.url", "proxy[0].url"],
  [
    "patch-variable variable",
    (v) => from({ variable: v }),
    "builtin.cluster.network.pods[0]",
    "builtin.cluster.network.pods",
  ],
  [
    "patch-template template",
    (v) => from({ template: v }),
    "{{ now }}",
    "a: {{ .a | upper }}\nb: 1\n",
    '{{ include "a" .Values }}',
    "{{ ${F} .a }}",
  ],
  ["patch-selector apiVersion", (v) => patched({ [`${SELECTOR}.apiVersion`]: v }), "a.io/v1"],
  [
    "patch-selector controlPlane",
    (v) => patched({ [`${SELECTOR}.kind`]: v }),
    "DockerMachineTemplate",
    "PlaneTemplate",
  ],
  ["patch-selector kind", (v) => patched({ [`${SELECTOR}.kind`]: v }), "Plane", "PlaneTemplate"],
  ["patch-selector matchResources", (v) => patched({ [`${SELECTOR}.matchResources.controlPlane`]: v }), false, true],
  ["patch-selector names[0]", forWorkers, "gpu*", "gen*", "*ral", "*"],
  ["patch-selector names[0]", forWorkers, "gen*ral", "general"],
])("%s (%#)", (finding, build, refused, ...passing) => {
  expectErrors(build(refused), finding);
  for (const value of [...passing, "${UNKNOWN}"]) expectErrors(build(value));
});

test("says nothing of a class that is not in view", () => {
  expectErrors(cluster({ [`${GROUP}.class`]: "any", "topology.variables": [{ name: "any", value: 1 }] }));
});

test.each([
  ['Use "general"', (v) => both({}, { [`${GROUP}.class`]: v }), "genral", "general"],
  [
    "Remove replicas",
    (v) => both({}, { [`${GROUP}.replicas`]: v, [`${GROUP}.metadata.annotations`]: sizes }),
    2,
    undefined,
  ],
  ['Use "proxy"', (v) => from({ variable: v }), "proxi.url", "proxy.url"],
  [
    'Use "builtin.cluster.topology.version"',
    (v) => from({ variable: v }),
    "builtin.cluster.version",
    "builtin.cluster.topology.version",
  ],
  ["Append instead", (v) => patched({ [`${STEP}.path`]: v }), "/spec/a/2", "/spec/a/-"],
  ['Use "/spec/a/b"', (v) => patched({ [`${STEP}.path`]: v }), "spec.a.b", "/spec/a/b"],
])("%s", (title, build, wrong, right) => expectFix(build(wrong), title, build(right)));

describe("Go templates", () => {
  test.each([
    "plain }} text",
    "{{- /* a }} comment */ -}}",
    "{{if .a}}1{{else if not .b}}2{{else}}3{{end}}",
    "{{ with .a }}{{ . }}{{ else with .b }}{{ $.c.d }}{{ end }}",
    "{{ range $i, $x := .a }}{{ if eq $i 0 }}{{ continue }}{{ end }}{{ $x.name }}{{ end }}",
    '{{ $a := -1.5e-3 }}{{ $a = (index .a "b").c }}{{ $a | printf "%s}}\\n" `\\d` \'a\' -}}',
    '{{ define "a" }}x{{ end }}{{ template "a" . }}{{ template "a" }}{{ block "b" . }}y{{ end }}',
    "{{\n  and\n  (not .a)\n  true\n}}",
  ])("reads %s", (source) => expect(problemIn(parseTemplate(source))).toBeUndefined());

  test.each([
    ["{{ if .a }}", "has no {{ end }}"],
    ["{{ end }}", "nothing to close"],
    ["{{ if .a }}{{ else }}{{ else }}{{ end }}", "of its own"],
    ["{{ if }}{{ end }}", "lacks its value"],
    ["{{ .a }", "not closed with"],
    ['{{ print "a }}', "quote is not closed"],
    ["{{ (len .a }}", "( is not closed"],
    ["{{ len .a) }}", "out of place"],
    ["{{ len(.a) }}", "out of place"],
    ["{{ .a-b }}", "cannot stand"],
    ["{{ .a[0] }}", "cannot stand"],
    ["{{ if .a == 1 }}{{ end }}", "no operators"],
    ["{{ if .a != 1 }}{{ end }}", "no operators"],
    ["{{ .a | 1 }}", "out of place"],
    ["{{ prnit .a }}", 'Did you mean "print"'],
    ["{{ range $x := .a }}{{ end }}{{ $x }}", "not declared"],
    ["{{ break }}", "outside a range"],
    ['{{ print "\\." }}', "backslash"],
  ])("refuses %s", (source, words) => expect(problemIn(parseTemplate(source))?.message).toContain(words));
});
