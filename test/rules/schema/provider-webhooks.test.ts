import { test } from "vitest";
import { invalidValue } from "../../../server/src/rules/schema/invalid-value";
import { missingField } from "../../../server/src/rules/schema/missing-field";
import { check } from "../../support/check";
import { object } from "../../support/manifests";

const provided = (version, kind, spec, mark) =>
  object(`infrastructure.cluster.x-k8s.io/${version}`, kind, spec).replace(
    "spec:\n",
    mark ? `spec:\n#! ${mark}\n` : "$&",
  );

test.each([
  ["a string that a webhook sends empty", "v1beta1", "GCPCluster", "project: a", "warning: needs region"],
  ["a mapping that a webhook sends empty", "v1beta3", "IBMPowerVSMachine", "processors: 1", undefined],
  ["a string that may not be empty", "v1beta2", "AWSMachine", "sshKeyName: a", "error: needs instanceType"],
  ["a field of a kind with no such webhook", "v1beta1", "OpenStackCluster", "tags: [a]", "error: needs identityRef"],
])("leaving out %s", (_, version, kind, spec, mark) => {
  check(missingField, provided(version, kind, spec, mark));
});

test.each([
  ["1.10", ""],
  ["1.11", "#! error: needs required"],
])("a class's variable without required, in Cluster API %s", (clusterApi, mark) => {
  const spec = `variables:\n- name: zone\n${mark}\n  schema: { openAPIV3Schema: { type: string } }`;
  check(missingField, object("cluster.x-k8s.io/v1beta1", "ClusterClass", spec), { clusterApi });
});

test.each([
  ["IBMPowerVSCluster", "{ serviceInstance: { name: a }, network: {} }"],
  ["IBMPowerVSClusterTemplate", "{ template: { spec: { serviceInstance: { name: a }, network: {} } } }"],
  ["IBMPowerVSMachine", "{ serviceInstance: { name: a }, network: {} }"],
  ["IBMPowerVSMachineTemplate", "{ template: { spec: { serviceInstance: { name: a }, network: {} } } }"],
  ["IBMPowerVSImage", "{ serviceInstance: { name: a }, clusterName: a, bucket: a, object: a, region: a }"],
])("%s does without the deprecated serviceInstanceID", (kind, spec) => {
  check(missingField, provided("v1beta2", kind, spec, undefined));
});

test.each([
  ["1.30.0", ""],
  ["1.30.x", "#! error: must be a version"],
])("Talos puts a v before the version %s", (version, mark) => {
  check(
    invalidValue,
    object("controlplane.cluster.x-k8s.io/v1alpha3", "TalosControlPlane", `version: ${version}\n${mark}`),
  );
});
