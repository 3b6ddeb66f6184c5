import { expect, test } from "vitest";
import { diagnose } from "../../server/src/features/diagnostics";
import { changesOf } from "../../server/src/features/fixes";
import { rules } from "../../server/src/rules";
import { open } from "../support/fixture";
import { instanceGroup, kopsCluster } from "../support/manifests";
import { cluster, clusterClass, edited, make, templateRef } from "./cluster-api/admission/objects";
import { clusterAt, withArguments } from "./kubernetes/support";

const aws = (spec) => kopsCluster(`cloudProvider: aws\n${spec}`);

const patchFor = (apiVersion) =>
  clusterClass({
    "patches[0].definitions[0].selector": { apiVersion, kind: "PlaneTemplate", matchResources: { controlPlane: true } },
  });

const classOfKind = (kind) => clusterClass({ "infrastructure.templateRef": templateRef(kind) });

const versions = (list) => `${cluster()}---\n${clusterClass({ kubernetesVersions: list })}`;

// The rule, its fix, how to make the text from one value, the value that fires, and the value after the fix.
test.each([
  [
    "cluster-api/kubeadm-config",
    "Remove layout",
    (v) => make("KubeadmConfig", { "diskSetup.partitions[0]": { layout: v, diskLayout: [{ percentage: 50 }] } }),
    true,
    undefined,
  ],
  [
    "cluster-api/topology-owned-field",
    "Remove replicas",
    (v) =>
      make("KubeadmControlPlaneTemplate", {
        "template.spec": { replicas: v, kubeadmConfigSpec: { format: "ignition" } },
      }),
    3,
    undefined,
  ],
  [
    "cluster-api/cluster-name-mismatch",
    'Use "prod"',
    (v) => make("MachineSet", { clusterName: "prod", "template.spec.clusterName": v }),
    "dev",
    "prod",
  ],
  [
    "cluster-api/invalid-health-check",
    "Use 30",
    (v) => make("MachineHealthCheck", { "checks.nodeStartupTimeoutSeconds": v }),
    10,
    30,
  ],
  [
    "cluster-api/invalid-selector",
    'Use "Exists"',
    (v) => make("MachineSet", { "selector.matchExpressions[0]": { key: "a", operator: v } }),
    "exists",
    "Exists",
  ],
  [
    "cluster-api/invalid-taint",
    "Remove taints",
    (v) => make("MachinePool", { "template.spec": { version: "v1.33.4", taints: v } }),
    [{ key: "a" }],
    undefined,
  ],
  [
    "cluster-api/patch-selector",
    'Use "infrastructure.cluster.x-k8s.io/v1beta2"',
    patchFor,
    "infrastructure.cluster.x-k8s.io/v1beta1",
    "infrastructure.cluster.x-k8s.io/v1beta2",
  ],
  [
    "cluster-api/class-in-use",
    "Revert kubernetesVersions",
    (v) => edited(versions(["v1.33.4"]), versions(v)),
    ["v1.33.5"],
    ["v1.33.4"],
  ],
  [
    "cluster-api/incompatible-class",
    'Revert kind to "AClusterTemplate"',
    (v) => edited(classOfKind("AClusterTemplate"), classOfKind(v)),
    "BClusterTemplate",
    "AClusterTemplate",
  ],
  [
    "cluster-api/variable-definition",
    'Use "string"',
    (v) => clusterClass({ "variables[0]": { name: "a", schema: { openAPIV3Schema: { type: v } } } }),
    "String",
    "string",
  ],
  ["kops/unsupported-value", "Remove version", (v) => aws(`docker:\n  logLevel: info\n${v}`), "  version: 1.13.1", ""],
  [
    "kops/deprecated-field",
    "Remove cgroupDriver",
    (v) => aws(`kubelet:\n  maxPods: 50\n${v}`),
    "  cgroupDriver: systemd",
    "",
  ],
  [
    "kops/removed-field",
    "Remove targetRamMb",
    (v) => aws(`kubeAPIServer:\n  logLevel: 2\n${v}`),
    "  targetRamMb: 512",
    "",
  ],
  ["kops/identity", 'Use "prod.example.com"', (v) => aws("").replace("prod", v), "Prod", "prod"],
  ["kops/node-settings", 'Use "containerd"', (v) => aws(`containerRuntime: ${v}`), "containers", "containerd"],
  ["kops/instance-group", "Use 0", (v) => instanceGroup(`role: Node\nrootVolumeIops: ${v}`), -1, 0],
  ["kops/karpenter-group", "Use 1", (v) => instanceGroup(`manager: Karpenter\nmaxSize: ${v}`), 0, 1],
  [
    "kops/api-load-balancer",
    'Use "Network"',
    (v) => aws(`topology: { dns: { type: None } }\napi:\n  loadBalancer:\n    class: ${v}`),
    "Classic",
    "Network",
  ],
  ["kops/subnet-routes", "Remove egress", (v) => aws(`subnets:\n  - type: Utility\n${v}`), "    egress: nat-1", ""],
  [
    "kops/subnets",
    'Use "fsn1"',
    (v) => kopsCluster(`cloudProvider: hetzner\nsubnets:\n  - { name: a, type: Public, zone: ${v} }`),
    "fsn2",
    "fsn1",
  ],
  [
    "kubernetes/newer-name",
    "Remove SidecarContainers",
    (v) => withArguments("1.25", "kubelet", `feature-gates: ${v}NodeSwap=true`),
    "SidecarContainers=true,",
    "",
  ],
  [
    "kubernetes/locked-gate",
    "Remove CSIMigrationAWS",
    (v) => withArguments("1.25", "kubelet", `feature-gates: ${v}NodeSwap=true`),
    "CSIMigrationAWS=false,",
    "",
  ],
  [
    "kubernetes/removed-api-version",
    "Remove batch/v2alpha1",
    (v) => clusterAt("1.33", `kubeAPIServer:\n  runtimeConfig:\n    apps/v1: "true"\n${v}`),
    '    batch/v2alpha1: "true"',
    "",
  ],
  [
    "template/uneven-default",
    "Write ${SIZE:=3}",
    (v) => make("MachinePool", { "/metadata.name": "${CLUSTER_NAME}", replicas: "${SIZE:=3}", minReadySeconds: v }),
    "${SIZE}",
    "${SIZE:=3}",
  ],
])("%s: %s", (id, title, build, wrong, right) => {
  const options = { rules: rules.filter((rule) => rule.id === id), kops: "1.36" };
  const [faulty, mended] = [open(build(wrong), options), open(build(right), options)];
  const fixes = diagnose(faulty.analysis, faulty.file).flatMap((finding) => finding.fixes);
  expect(fixes.map((fix) => fix.title)).toContain(title);
  const [{ text }] = changesOf(faulty.analysis.workspace, fixes.find((fix) => fix.title === title).edits);
  expect(text).toBe(mended.file.text);
  expect(diagnose(mended.analysis, mended.file).map(({ message }) => message)).toEqual([]);
});
