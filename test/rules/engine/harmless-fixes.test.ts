import { expect, test } from "vitest";
import { findingsOf } from "../../support/check";
import { kopsCluster } from "../../support/manifests";

test("a revert is not offered where it would not bring an old default back", () => {
  const cluster = (version) =>
    kopsCluster(`kubernetesVersion: ${version}\nkubeDNS:\n  externalCoreFile: x\n  nodeLocalDNS: { enabled: true }`);
  const fixture = `#- before cluster.yaml\n${cluster("1.21.10")}#- cluster.yaml\n${cluster("1.22.5")}`;
  const titles = (kops) =>
    findingsOf(fixture, { kops })
      .find(({ rule }) => rule.id === "kops/node-local-dns-upgrade")
      .fixes.map(({ title }) => title);
  expect(titles("1.22")).toEqual(["Set forwardToKubeDNS to true"]);
  expect(titles(undefined)).toContain('Revert kubernetesVersion to "1.21.10"');
});

test("another case is a safe fix only where every release that may be in use refuses the value", () => {
  const isSafe = (version) =>
    findingsOf(kopsCluster(`kubernetesVersion: ${version}\nnetworking: { cilium: { encryptionType: IPsec } }`)).find(
      ({ value }) => value?.key === "encryptionType",
    ).fixes[0].safe;
  expect(["1.30.1", "1.20.1"].map(isSafe)).toEqual([true, false]);
});
