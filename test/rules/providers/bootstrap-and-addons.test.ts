import { expect, test } from "vitest";
import { findingsOf } from "../../support/check";

const object = (apiVersion, kind, spec) =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: a}\nspec: ${spec}\n`;
const edit = (write, before, now) => `${write(now)}#- before cluster.yaml\n${write(before)}`;
const checksIn = (fixture) => findingsOf(fixture).flatMap(({ check, severity }) => (severity === "error" ? check : []));

test.each([
  ["addresses: [10.0.0.5, 10.0.0.16/28, 10.0.0.40-10.0.0.255], prefix: 24, gateway: 10.0.0.1", []],
  ["addresses: ['fd00::10-fd00::20'], prefix: 64", []],
  ["addresses: ['${RANGE}'], prefix: 24, gateway: 10.0.0.1", []],
  ["addresses: [10.0.0.0/23], prefix: 24", ["outside-subnet"]],
  ["addresses: [10.0.1.5, 10.0.0.5], prefix: 24", ["outside-subnet"]],
  ["addresses: [10.0.0.5, 'fd00::5'], prefix: 24", ["mixed-families"]],
  ["addresses: [10.0.0.5], excludedAddresses: ['fd00::5'], prefix: 24", ["mixed-families"]],
  ["addresses: [10.0.0.9-10.0.0.5], prefix: 24", ["malformed"]],
  ["addresses: [10.0.0.5 - 10.0.0.9], prefix: 24", ["malformed"]],
])("an address pool with %s", (fields, expected) => {
  const found = checksIn(object("ipam.cluster.x-k8s.io/v1alpha2", "GlobalInClusterIPPool", `{${fields}}`));
  expect(found).toEqual(expected.map((name) => `ipam-in-cluster/addresses/${name}`));
});

test("a Talos template is immutable", () => {
  const template = (version) =>
    object(
      "bootstrap.cluster.x-k8s.io/v1alpha3",
      "TalosConfigTemplate",
      `{template: {spec: {generateType: worker, talosVersion: ${version}}}}`,
    );
  expect(checksIn(edit(template, "v1.10", "v1.11"))).toEqual(["cluster-api/immutable-template"]);
});

test.each([
  ["v1.33.1+k0s.0", []],
  ["v1.34.1+k0s.0", ["k0smotron/skipped-minor"]],
])("a hosted k0s control plane going from 1.32 to %s", (version, expected) => {
  const hosted = (at) => object("controlplane.cluster.x-k8s.io/v1beta1", "K0smotronControlPlane", `{version: ${at}}`);
  expect(checksIn(edit(hosted, "v1.32.1+k0s.0", version))).toEqual(expected);
});

test.each([
  ["{loadBalancerConfig: {}}", "{loadBalancerConfig: {loadBalancerClass: a}}", ["kamaji/control-plane/class-changed"]],
  ["{}", "{loadBalancerConfig: {loadBalancerClass: a}}", []],
])("Kamaji's network going from %s to %s", (before, now, expected) => {
  const kamaji = (network) =>
    object("controlplane.cluster.x-k8s.io/v1alpha2", "KamajiControlPlane", `{version: v1.33.1, network: ${network}}`);
  expect(checksIn(edit(kamaji, before, now))).toEqual(expected);
});

test("Docker's failure domains may come in any order in a mapping", () => {
  const domains = "{failureDomains: {b: {controlPlane: true}, a: {controlPlane: true}}}";
  expect(checksIn(object("infrastructure.cluster.x-k8s.io/v1beta1", "DockerCluster", domains))).toEqual([]);
});

test.each([
  ["v1.12.0", ["talos-bootstrap/config/json-patches"]],
  // A version of Kubernetes, given by mistake, does not show that the provider is a recent one.
  ["v1.33.0", []],
])("JSON patches with the Talos version %s", (version, expected) => {
  const spec = `{generateType: worker, talosVersion: ${version}, configPatches: [{op: remove, path: /machine/install}]}`;
  expect(checksIn(object("bootstrap.cluster.x-k8s.io/v1alpha3", "TalosConfig", spec))).toEqual(expected);
});

test.each([
  ["infrastructureRef: {kind: AWSMachineTemplate, name: a}", true],
  ["infrastructureRef: {kind: Metal3MachineTemplate, name: a}", false],
  ["infrastructureRef: {kind: TinkerbellMachineTemplate, name: a}", false],
  ["machineTemplate: {infrastructureRef: {kind: Metal3MachineTemplate, name: a}}", false],
])("a lone RKE2 machine with %s and no surge is warned of: %s", (machines, isWarned) => {
  // Bare metal rarely has a spare host to surge onto.
  const spec = `{replicas: 1, rolloutStrategy: {rollingUpdate: {maxSurge: 0}}, ${machines}}`;
  const checks = findingsOf(object("controlplane.cluster.x-k8s.io/v1beta1", "RKE2ControlPlane", spec)).map(
    ({ check }) => check,
  );
  expect(checks.includes("rke2/control-plane/no-surge-for-one-machine")).toBe(isWarned);
});
