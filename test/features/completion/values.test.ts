import { expect, test } from "vitest";
import { completionAt } from "../../support/editing";
import { documents, kopsCluster } from "../../support/manifests";

const INFRASTRUCTURE = "infrastructure.cluster.x-k8s.io";
const head = (kind, name = "web") =>
  `apiVersion: cluster.x-k8s.io/v1beta2\nkind: ${kind}\nmetadata:\n  name: ${name}\n`;
const pool = (lines) => `${head("MachineDeployment")}spec:\n  template:\n    spec:\n      ${lines.join("\n      ")}\n`;

test("a reference offers the groups that suit its field", () => {
  expect(completionAt(pool(["infrastructureRef:", "  apiGroup: $0"])).labels[0]).toBe(INFRASTRUCTURE);
  const { labels } = completionAt(pool(["bootstrap:", "  configRef:", "    apiGroup: $0"]));
  expect(labels).toContain("bootstrap.cluster.x-k8s.io");
  expect(labels).not.toContain(INFRASTRUCTURE);
});

test("a reference offers the kinds that suit its field, those in the workspace first", () => {
  const template = `apiVersion: ${INFRASTRUCTURE}/v1beta1\nkind: GCPMachineTemplate\nmetadata:\n  name: web\n`;
  const { labels } = completionAt(documents(pool(["infrastructureRef:", "  kind: $0"]), template));
  expect(labels[0]).toBe("GCPMachineTemplate");
  expect(labels).toContain("AWSMachineTemplate");
  expect(labels.filter((kind) => !kind.endsWith("MachineTemplate"))).toEqual([]);
  expect(completionAt(`${head("Cluster")}spec:\n  controlPlaneRef:\n    kind: $0\n`).labels).toContain(
    "KubeadmControlPlane",
  );
});

test("a class's reference offers the API versions of its kind, newest first", () => {
  const text = `${head("ClusterClass")}spec:\n  infrastructure:\n    templateRef:\n      kind: AWSClusterTemplate\n      apiVersion: $0\n`;
  expect(completionAt(text).labels).toEqual([`${INFRASTRUCTURE}/v1beta2`, `${INFRASTRUCTURE}/v1beta1`]);
});

test("a version offers those in use nearby, then the supported ones", () => {
  const cluster = `${head("Cluster")}spec:\n  topology:\n    version: v1.34.3\n`;
  expect(completionAt(documents(pool(["version: $0"]), cluster)).labels.slice(0, 3)).toEqual([
    "v1.34.3",
    "v1.36.0",
    "v1.35.0",
  ]);
  const { labels } = completionAt(`# cluster-yaml: kops=1.34\n${kopsCluster("kubernetesVersion: $0")}`);
  expect([labels[0], labels.at(-1)]).toEqual(["1.34.0", "1.29.0"]);
});

test("a group's labels offer the one that names its cluster", () => {
  const group = "apiVersion: kops.k8s.io/v1alpha2\nkind: InstanceGroup\nmetadata:\n  labels:\n    $0\n";
  expect(completionAt(group).labels).toEqual(["kops.k8s.io/cluster"]);
  expect(completionAt(group.replace("InstanceGroup", "Cluster")).labels).toEqual([]);
});

test("the newest API version comes first, and a deprecated one is marked", () => {
  expect(completionAt("apiVersion: $0\nkind: MachineDeployment\n").suggestions).toMatchObject([
    { label: "cluster.x-k8s.io/v1beta2", deprecated: false },
    { label: "cluster.x-k8s.io/v1beta1", deprecated: true },
  ]);
});
