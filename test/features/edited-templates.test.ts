import { expect, test } from "vitest";
import { findingsOf } from "../support/check";

const template = (name, type, more = "") =>
  `apiVersion: infrastructure.cluster.x-k8s.io/v1beta2\nkind: AWSMachineTemplate\nmetadata:\n  name: ${name}\nspec:\n  template:\n    spec:\n      instanceType: ${type}\n${more}`;

const CHART = "#- Chart.yaml\napiVersion: v2\nname: web\nversion: 1.0.0\n#- values.yaml\nwanted: true\npools: [a]\n";

function severitiesAfterEdit(path, textOf, others = "") {
  const state = (type) => `${others}#- ${path}\n${textOf(type)}`;
  return findingsOf(state("m5.xlarge") + state("m5.large").replaceAll("#- ", "#- before "))
    .filter(({ rule }) => rule.id === "cluster-api/immutable-template")
    .map(({ severity }) => severity);
}

test.each([
  ["a name with the chart's version", (type) => template("{{ .Release.Name }}-{{ .Chart.Version }}", type), ["info"]],
  ["a name with a respelt version", (type) => template('w-{{ .Chart.Version | replace "." "-" }}', type), ["info"]],
  ["a name with the chart's name", (type) => template("{{ .Chart.Name }}", type), ["error"]],
  [
    "a name with a hash",
    (type) =>
      `{{- define "spec" }}${type}{{ end }}\n${template('w-{{ include "spec" . | sha256sum | trunc 8 }}', type)}`,
    [],
  ],
  ["a condition", (type) => `{{- if .Values.wanted }}\n${template("w", type)}{{- end }}\n`, ["error"]],
  ["a loop", (type) => `{{- range .Values.pools }}\n---\n${template("w-{{ . }}", type)}{{- end }}\n`, ["error"]],
])("an edit in a chart's template with %s", (_, textOf, severities) => {
  expect(severitiesAfterEdit("templates/machines.yaml", textOf, CHART)).toEqual(severities);
});

test("a clusterctl template updates no live object", () => {
  expect(severitiesAfterEdit("cluster-template.yaml", (type) => template(`\${CLUSTER_NAME}-md-0`, type))).toEqual([]);
});
