import { expect, test } from "vitest";
import { unknownReference } from "../../../server/src/rules/cluster-api/unknown-reference";
import { check, checkSilent, findingsOf } from "../../support/check";

const GROUP = "infrastructure.cluster.x-k8s.io";
const machine = (version, field, mark = "") =>
  `apiVersion: cluster.x-k8s.io/${version}\nkind: Machine\nmetadata:\n  name: a\nspec:\n  infrastructureRef:\n    ${field}\n${mark}    kind: AWSMachine\n    name: a\n`;
const TARGET = `---\napiVersion: ${GROUP}/v1beta2\nkind: AWSMachine\nmetadata:\n  name: a\n`;

test.each([
  ["v1beta2", "apiGroup: %"],
  ["v1beta1", "apiVersion: %/v1beta2"],
])("a reference of %s in the wrong group", (version, field) => {
  const right = machine(version, field.replace("%", GROUP)) + TARGET;
  for (const wrong of ["infrastucture.cluster.x-k8s.io", "bootstrap.cluster.x-k8s.io"]) {
    const text = machine(version, field.replace("%", wrong), `#! warning: Did you mean "${GROUP}"\n`) + TARGET;
    check(unknownReference, text).fix(`Use "${GROUP}"`, right);
  }
  checkSilent(unknownReference, right);
  checkSilent(unknownReference, machine(version, field.replace("%", "infrastructure.example.com")));
});

const pool = (kind) =>
  `kind: MachineDeployment\nspec:\n  template:\n    spec:\n      infrastructureRef: {apiGroup: ${GROUP}, kind: ${kind}, name: a}\n`;
const clusterClass = (kind) =>
  `kind: ClusterClass\nspec:\n  infrastructure:\n    templateRef: {apiVersion: ${GROUP}/v1beta2, kind: ${kind}, name: a}\n`;

test.each([
  ["AWSMachineTemplat", "AWSMachineTemplate", pool],
  ["AWSMachineTempalte", "AWSMachineTemplate", pool],
  ["AWSMachine", "AWSMachineTemplate", pool],
  ["AcmeMachineTemplat", "AcmeMachineTemplate", pool],
  ["AWSClusterTemplat", "AWSClusterTemplate", clusterClass],
  ["AWSClustertemplate", "AWSClusterTemplate", clusterClass],
])("the kind %s is mended to %s", (kind, meant, holding) => {
  const findings = findingsOf(`apiVersion: cluster.x-k8s.io/v1beta2\nmetadata: {name: a}\n${holding(kind)}`);
  const titles = findings.flatMap(({ fixes }) => fixes.map(({ title }) => title));
  expect(titles.filter((title) => title.startsWith("Use"))).toEqual([`Use "${meant}"`]);
});
