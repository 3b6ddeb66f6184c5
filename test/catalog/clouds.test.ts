import { expect, test } from "vitest";
import { isListedMachine, machineType, podAddressesOf, regionNamed } from "../../server/src/catalog/clouds";

test.each([
  ["aws", "m5.large", { architecture: "amd64", cpus: 2, memoryMiB: 8192, isNitro: true, localDiskGB: 0 }],
  ["aws", "m4.large", { isNitro: false }],
  ["aws", "m5.metal", { isNitro: true }],
  ["aws", "g5.xlarge", { architecture: "amd64", gpus: 1, localDiskGB: 250 }],
  ["aws", "g5g.xlarge", { architecture: "arm64", gpus: 1 }],
  ["gce", "t2a-standard-4", { architecture: "arm64", cpus: 4, memoryMiB: 16384 }],
  ["gce", "a2-highgpu-2g", { architecture: "amd64", gpus: 2 }],
  ["gce", "n2-custom-6-12288", { architecture: "amd64", cpus: 6, memoryMiB: 12288 }],
  ["gce", "custom-2-4096", { cpus: 2 }],
  ["azure", "standard_d2ps_v5", { name: "Standard_D2ps_v5", architecture: "arm64", cpus: 2, memoryMiB: 8192 }],
])("knows %s's %s", (cloud, name, facts) => {
  expect(machineType(cloud, name)).toMatchObject(facts);
});

test("knows nothing of other names and clouds", () => {
  expect(machineType("aws", "constructor")).toBeUndefined();
  expect(machineType("aws", "M5.large")).toBeUndefined();
  expect(machineType("openstack", "m1.small")).toBeUndefined();
  expect(isListedMachine("azure", "Standard_Nothing")).toBe(false);
});

test.each([
  ["t3.medium", 15],
  ["m5.large", 27],
  ["c5.4xlarge", 232],
])("%s has addresses for %i pods", (name, pods) => {
  expect(podAddressesOf(machineType("aws", name) ?? expect.unreachable())).toBe(pods);
});

test("knows regions and their zones", () => {
  expect(regionNamed("aws", "eu-west-1")?.zones).toEqual(["eu-west-1a", "eu-west-1b", "eu-west-1c"]);
  expect(regionNamed("gce", "us-east1")?.zones).toEqual(["us-east1-b", "us-east1-c", "us-east1-d"]);
  expect(regionNamed("azure", "West Europe")?.zones).toEqual(["1", "2", "3"]);
});
