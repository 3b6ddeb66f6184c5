import { expect, test } from "vitest";
import { findingsOf } from "../../support/check";

const API_VERSIONS = { AWSManagedControlPlane: "controlplane.cluster.x-k8s.io/v1beta2" };

function object(kind, spec) {
  const usual = `infrastructure.cluster.x-k8s.io/${kind.startsWith("GCP") ? "v1beta1" : "v1beta2"}`;
  return `apiVersion: ${API_VERSIONS[kind] ?? usual}\nkind: ${kind}\nmetadata: {name: main}\nspec: {${spec}}\n`;
}

function refusals(kind, spec, before) {
  const baseline = before === undefined ? "" : `#- before main.yaml\n${object(kind, before)}`;
  const findings = findingsOf(`#- main.yaml\n${object(kind, spec)}${baseline}`);
  return findings.filter(({ rule }) => /^(?:aws|gcp)\//.test(rule.id)).length;
}

test.each([
  ["AWSCluster", "secondaryControlPlaneLoadBalancer: {name: inner, scheme: internal}"],
  ["AWSCluster", "secondaryControlPlaneLoadBalancer: {name: inner, loadBalancerType: nlb}"],
  ["AWSMachine", "ignition: {proxy: {httpProxy: 'http://proxy'}}"],
  ["AWSMachine", "ignition: {version: '3.4', proxy: {httpProxy: 'http://proxy:port'}}"],
  ["AWSManagedMachinePool", "updateConfig: {}"],
  ["AWSManagedControlPlane", "accessEntries: [{principalARN: a}], accessConfig: {}"],
  ["GCPManagedCluster", "region: us-east1, network: {autoCreateSubnetworks: false}"],
])("a new %s is refused for %s", (kind, spec) => {
  expect(refusals(kind, spec)).toBe(1);
});

test.each([
  ["AWSClusterTemplate", "template: {spec: {controlPlaneLoadBalancer: {loadBalancerType: disabled, name: api}}}"],
  [
    "AWSMachine",
    "ignition: {version: '3.4', proxy: {httpProxy: 'http://a:b@proxy:80/', noProxy: ['*', '::1', 'a:80']}}",
  ],
  ["AWSMachine", "ignition: {storageType: UnencryptedUserData, proxy: {httpProxy: 'http://proxy'}}"],
  ["AWSMachine", "rootVolume: {size: 20, type: io2, iops: '${IOPS}'}"],
  ["GCPManagedMachinePoolTemplate", "template: {spec: {scaling: {minCount: 3, maxCount: 2}}}"],
])("a new %s may have %s", (kind, spec) => {
  expect(refusals(kind, spec)).toBe(0);
});

test.each([
  ["AWSCluster", "", "controlPlaneLoadBalancer: {scheme: internal}", 1],
  ["AWSCluster", "", "controlPlaneLoadBalancer: {scheme: internet-facing, healthCheckProtocol: TCP}", 0],
  ["AWSCluster", "", "controlPlaneLoadBalancer: {loadBalancerType: disabled}", 1],
  ["AWSCluster", "", "controlPlaneEndpoint: {host: a.example.com, port: 6443}", 0],
  ["AWSCluster", "", "secondaryControlPlaneLoadBalancer: {name: outer, loadBalancerType: nlb}", 0],
  ["AWSCluster", "identityRef: {kind: AWSClusterRoleIdentity, name: a}", "", 0],
  ["AWSManagedControlPlane", "version: v1.33.5", "version: v1.33.0", 0],
  ["AWSManagedControlPlane", "", "eksClusterName: default_main", 0],
  ["AWSManagedControlPlane", "", "eksClusterName: other", 1],
  ["AWSManagedControlPlane", "network: {vpc: {ipv6: {}}}", "", 1],
  ["AWSManagedControlPlane", "accessConfig: {authenticationMode: api}", "", 1],
  ["AWSManagedControlPlane", "encryptionConfig: {provider: a}", "", 1],
  ["AWSManagedMachinePool", "", "amiType: AL2_x86_64, capacityType: onDemand", 0],
  ["AWSManagedMachinePool", "", "capacityType: spot", 1],
  ["GCPManagedControlPlane", "", "enableAutopilot: false", 0],
])("an edit to %s from {%s} to {%s} has %i refusals", (kind, before, spec, count) => {
  expect(refusals(kind, spec, before)).toBe(count);
});
