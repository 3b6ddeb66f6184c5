import { expect, test } from "vitest";
import { aws, clusterWith, deploymentIn, groupOn, infrastructure } from "../../rules/cloud/support";
import { completionAt, hoverAt } from "../../support/editing";
import { documents, instanceGroup } from "../../support/manifests";

const labels = (text) => completionAt(text).labels;

test("offers the machine types in use first, then the cloud's others", () => {
  const others = ["r6g.large", "m5.large", "m5.large"].map((type, n) => instanceGroup(`machineType: ${type}`, `g${n}`));
  const offered = labels(documents(groupOn("aws", "machineType: $0"), ...others));
  expect(offered.slice(0, 2)).toEqual(["m5.large", "r6g.large"]);
  expect(offered).toContain("c7i.xlarge");
  expect(offered).not.toContain("e2-medium");
});

test.each([
  [groupOn("gce", "machineType: $0"), "e2-medium"],
  [groupOn("aws", "mixedInstancesPolicy:\n  instances:\n  - $0"), "m5.large"],
  [groupOn("azure", "zones:\n- $0", "subnets: [{ region: eastus }]"), "eastus-2"],
  [groupOn("azure", "image: $0", "kubernetesVersion: 1.33.0"), expect.stringContaining("ubuntu-24_04")],
  [infrastructure("AzureManagedMachinePool", "sku: $0"), "Standard_D2s_v3"],
  [infrastructure("GCPCluster", "region: $0"), "europe-west4"],
  [aws("AWSMachine", "rootVolume:\n  type: $0"), "gp3"],
])("offers the cloud's names, case %#", (text, name) => {
  expect(labels(text)).toContainEqual(name);
});

test("offers only the zones of the cluster's region", () => {
  const text = documents(clusterWith("AWSCluster"), aws("AWSCluster", "region: eu-west-1"), deploymentIn("$0"));
  expect(labels(text)).toEqual(["eu-west-1a", "eu-west-1b", "eu-west-1c"]);
});

test("offers nothing on a cloud without a catalogue", () => {
  expect(labels(groupOn("openstack", "machineType: $0"))).toEqual([]);
});

test.each([
  [groupOn("aws", "machineType: m6g.$0large"), /arm64.*2 vCPUs.*8 GiB.*Nitro.*27 pods/],
  [groupOn("aws", "image: debian/debian-12-$0arm64-1"), /Debian 12.*arm64/],
  [aws("AWSCluster", "region: eu-$0west-1"), /Ireland/],
  [aws("AWSMachine", "rootVolume: { type: i$0o1 }"), /50 IOPS per GiB/],
])("describes a name, case %#", (text, facts) => {
  expect(hoverAt(text)).toMatch(facts);
});
