import { expect, test } from "vitest";
import { unknownReference } from "../../../server/src/rules/cluster-api/unknown-reference";
import { check, checkSilent, findingsOf } from "../../support/check";
import { documents, object } from "../../support/manifests";

const CORE = "cluster.x-k8s.io/v1beta2";
const template = (name, metadata = "") =>
  object("infrastructure.cluster.x-k8s.io/v1beta2", "AWSMachineTemplate", "template: {}", `name: ${name}${metadata}`);
const machine = (name, kind = "AWSMachineTemplate", mark = "") =>
  object(CORE, "Machine", `infrastructureRef:\n  kind: ${kind}\n${mark}  name: ${name}`, "name: one\nnamespace: a");

test.each([
  ["prod-wrokers", "prod-workers"],
  ["prod-worker", "prod-workers"],
  ["prod-md0", "prod-md-0"],
  ["Prod-md-0", "prod-md-0"],
  ["prod-controlplane", "prod-control-plane"],
  [`\${NAME}-contol-plane`, `\${NAME}-control-plane`],
])("takes %s for %s", (name, meant) => {
  const fixture = documents(`${machine(name)}#! warning: Did you mean "${meant}"?\n`, template(meant));
  const fix = check(unknownReference, fixture).fix(`Use "${meant}"`, (text) => text.replace(name, meant));
  expect(fix.safe).toBe(false);
});

test.each(["AWSMachine", "AWSMachineTempalte", "AwsMachineTemplate"])("takes the kind %s for its template", (kind) => {
  const fixture = documents(machine("small", kind, `#! warning: No ${kind} "small"\n`), template("small"));
  check(unknownReference, fixture).fix('Use "AWSMachineTemplate"', (text) => text.replace(kind, "AWSMachineTemplate"));
});

test("finds a slip in a cluster name, and in a class from any folder", () => {
  const fixture = [
    `#- classes/all.yaml\n${object(CORE, "ClusterClass", "patches: []", "name: standard")}`,
    `#- prod/cluster.yaml\n${object("cluster.x-k8s.io/v1beta1", "Cluster", "topology:\n  class: standrad\n#! warning")}`,
    `#- prod/check.yaml\n${object(CORE, "MachineHealthCheck", "clusterName: mian\n#! warning")}`,
  ].join("");
  const result = check(unknownReference, fixture);
  result.fix('Use "standard"', (text) => text.replace("standrad", "standard"));
  result.fix('Use "main"', (text) => text.replace("mian", "main"));
});

test.each([
  ["md-0", "md-1"],
  ["workers", "workers2"],
  ["workers", "workers-2"],
  ["workers-v1-33", "workers-v1-34"],
  ["eu-west-1a", "eu-west-1b"],
  ["us-east", "us-west"],
  ["cpu-nodes", "gpu-nodes"],
  [`\${NAME}-workers`, `\${NAMES}-workers`],
  ["workers", "bastions"],
])("takes %s and %s to differ on purpose", (name, other) => {
  checkSilent(unknownReference, documents(machine(name), template(other)));
});

const overlay = `#- kustomization.yaml
resources: [cluster.yaml]
patches:
  - target: { kind: Machine }
    patch: '[{ "op": "replace", "path": "/spec/infrastructureRef/name", "value": "workers" }]'
`;

test.each([
  ["both exist", documents(machine("worker"), template("worker"), template("workers"))],
  ["the other has a user", documents(machine("worker"), machine("workers"), template("workers"))],
  ["the other is in another namespace", documents(machine("worker"), template("workers", "\nnamespace: b"))],
  ["the other is in another folder", `#- a/x.yaml\n${machine("worker")}#- b/x.yaml\n${template("workers")}`],
  ["an overlay replaces the name", `${documents(machine("worker"), template("workers"))}${overlay}`],
  ["the kind is another provider's", documents(machine("small", "GCPMachineTemplate"), template("small"))],
])("is silent where %s", (_where, fixture) => {
  expect(findingsOf(fixture, { rules: [unknownReference] })).toEqual([]);
});
