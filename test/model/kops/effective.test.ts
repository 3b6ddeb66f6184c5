import { expect, test } from "vitest";
import * as addresses from "../../../server/src/model/kops/address-ranges";
import * as effective from "../../../server/src/model/kops/effective";
import { open } from "../../support/fixture";
import { instanceGroup, kopsCluster } from "../../support/manifests";

const read = (text) => open(text).file.manifests[0];
const cluster = (spec) => read(kopsCluster(spec));

function rangesOf(spec, release = "1.36") {
  const { networkRangeOf, nonMasqueradeRangeOf, podRangeOf, serviceRangeOf } = addresses;
  return [networkRangeOf, nonMasqueradeRangeOf, podRangeOf, serviceRangeOf]
    .map((rangeOf) => rangeOf(cluster(spec), release)?.text ?? "?")
    .join(" ");
}

test.each([
  ["cloudProvider: aws", "172.20.0.0/16 100.64.0.0/10 100.96.0.0/11 100.64.0.0/13"],
  ["cloudProvider: aws\nnetworkID: vpc-1\nnonMasqueradeCIDR: 10.0.0.0/8", "? 10.0.0.0/8 10.128.0.0/9 100.64.0.0/13"],
  ["cloudProvider: aws\nnetworking: { amazonvpc: {} }", "172.20.0.0/16 172.20.0.0/16 172.20.128.0/17 100.64.0.0/13"],
  ["cloudProvider: azure\nnonMasqueradeCIDR: ::/0", "10.0.0.0/16 ::/0 ? fd00:5e4f:ce::/108"],
  ["cloudProvider: gce\nnetworking: { gce: {} }", "? ? ? ?"],
  ["cloudProvider: {{ .cloud }}\nnonMasqueradeCIDR: {{ .range }}", "? ? ? ?"],
])("address ranges of %j", (spec, ranges) => {
  expect(rangesOf(spec)).toBe(ranges);
});

test("the service range follows nonMasqueradeCIDR in older releases", () => {
  expect(rangesOf("nonMasqueradeCIDR: 10.0.0.0/8", "1.27")).toMatch(/ 10.0.0.0\/12$/);
  expect(addresses.defaultDnsAddressOf(cluster("nonMasqueradeCIDR: 10.0.0.0/8"), "1.27")).toBe("10.0.0.10");
});

test("a plugin with no value is not selected", () => {
  expect(effective.networkPluginOf(cluster("networking:\n  cilium:\n  calico: {}"))).toBe("calico");
});

test("gossip needs the name and a DNS type other than None", () => {
  const named = (spec) => read(kopsCluster(spec).replace("example.com", "k8s.local"));
  expect(effective.usesGossip(named("channel: stable"))).toBe(true);
  expect(effective.usesGossip(named("topology: { dns: { type: None } }"))).toBe(false);
  expect(effective.usesGossip(cluster("channel: stable"))).toBe(false);
});

test.each([
  ["role: Master", { min: 1, max: 1 }],
  ["role: Node\nminSize: 3", { min: 3, max: 2 }],
  ["role: Node\nmanager: Karpenter", {}],
  ["role: {{ .role }}\nmaxSize: 4", { max: 4 }],
])("sizes of %j", (spec, sizes) => {
  expect(effective.sizesOf(read(instanceGroup(spec)))).toEqual(sizes);
});
