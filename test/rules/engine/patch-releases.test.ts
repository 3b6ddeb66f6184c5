import { expect, test } from "vitest";
import { findingsOf } from "../../support/check";

const findingsFor = (pin, spec, check) =>
  findingsOf(
    `# cluster-yaml: ${pin}\napiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\nmetadata: {name: a.example.com}\nspec: {cloudProvider: aws, ${spec}}\n`,
  ).filter((finding) => finding.check === check);

const backported = (pin) =>
  findingsFor(
    pin,
    "networking: {cilium: {bpfLBSockHostNSOnly: true}}",
    "kops/network-plugin/cilium-host-namespace-needs-socket-lb",
  );

test.each([
  ["1.33.9", []],
  ["1.34.2", []],
  ["1.34.3", ["error"]],
  ["v1.34.10", ["error"]],
  ["1.35.0", []],
  ["1.35.1", ["error"]],
  ["1.35", ["warning"]],
  ["1.36", ["error"]],
  ["1.36.0", ["error"]],
])("a check that came with 1.34.3 and 1.35.1, on kOps %s", (version, severities) => {
  expect(backported(`kops=${version}`).map(({ severity }) => severity)).toEqual(severities);
});

test("without a pin, the warning names each patch release", () => {
  expect(backported("kubernetes=1.33")[0].message).toContain("kOps 1.34.3, 1.35.1 or later refuses");
});

test.each([
  ["1.25.3", 0],
  ["1.25.4", 1],
  ["1.26", 1],
  ["1.27.0", 1],
  ["1.27.1", 0],
  ["1.27", 0],
  ["1.28.0", 0],
])("a fault that came with 1.25.4 and was mended in 1.27.1, on kOps %s", (version, count) => {
  expect(
    findingsFor(`kops=${version}`, "warmPool: {minSize: 1}", "kops/known-bug/warm-pool-before-group"),
  ).toHaveLength(count);
});
