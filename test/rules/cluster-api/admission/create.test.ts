import { expect, test } from "vitest";
import { findingsOf } from "../../../support/check";
import { admit, cluster, clusterClass, expectErrors, expectFix, make, old, oldClass, templateRef } from "./objects";

const [MD, KCP, MHC, KC] = ["MachineDeployment", "KubeadmControlPlane", "MachineHealthCheck", "KubeadmConfig"];
const CC = "kubeadmConfigSpec.clusterConfiguration";
const SURGE = "rollout.strategy.rollingUpdate.maxSurge";
const size = (end) => `cluster.x-k8s.io/cluster-api-autoscaler-node-group-${end}-size`;
const SKIP = "machineset.cluster.x-k8s.io/skip-preflight-checks";
const external = { [`${CC}.etcd.external.endpoints`]: ["https://etcd"] };
const claim = `${make("IPAddressClaim", { "poolRef.name": "a" })}---\n`;

// The finding, how to make the object from one value, a refused value, and values that pass.
test.each([
  ["invalid-field version", (v) => make("Machine", { version: v }), "v1.33", "1.33.4", "v1.33.4-rc.1+k3s"],
  ["invalid-field version", (v) => old(KCP, { version: v }), "v1.033.4", "v1.33.4"],
  ["invalid-field cidrBlocks[0]", (v) => cluster({ "clusterNetwork.pods.cidrBlocks": [v] }), "10.0.0.0", "10.0.0.1/8"],
  ["invalid-field name", (v) => make(MD, { "/metadata.name": v }), "a".repeat(64), "a".repeat(63)],
  ["invalid-field replicas", (v) => make("MachinePool", { replicas: v }), -1, 0],
  ["invalid-field class", (v) => clusterClass({ "workers.machineDeployments[1].class": v }), "general", "other"],
  ["invalid-field order", (v) => make("MachineDrainRule", { drain: { behavior: v, order: 0 } }), "Skip", "Drain"],
  [
    "invalid-field pods[1]",
    (v) => make("MachineDrainRule", { "pods[0].selector.matchLabels.a": "b", "pods[1].selector.matchLabels.a": v }),
    "b",
    "c",
  ],
  ["invalid-field prefix", (v) => make("IPAddress", { address: v, prefix: 64 }), "10.0.0.1", "fd00::1"],
  ["invalid-field prefix", (v) => make("IPAddress", { address: "10.0.0.1", prefix: v }), -1, 0],
  ["invalid-field prefix", (v) => make("IPAddress", { address: "fd00::1", prefix: v }), 129, 128],
  ["kubeadm-config path", (v) => old(KC, { "files[0].path": v }), "", "/a"],
  [
    "kubeadm-config tableType",
    (v) => old(KC, { "diskSetup.partitions[0]": { layout: true, tableType: v } }),
    "dos",
    "mbr",
  ],
  [
    "invalid-reference infrastructure",
    (v) => oldClass({ infrastructure: v }),
    undefined,
    { ref: templateRef("DockerClusterTemplate") },
  ],
  [
    "invalid-selector values",
    (v) => make(MD, { "selector.matchExpressions[0]": { key: "a", operator: v, values: ["b"] } }),
    "Exists",
    "NotIn",
  ],
  ["invalid-health-check nodeStartupTimeout", (v) => old(MHC, { nodeStartupTimeout: v }), "-5s", "0s"],
  ["variable-definition name", (v) => oldClass({ "variables[0].name": v }), "", "a"],
  ["invalid-field gateway", (v) => make("IPAddress", { gateway: v }), "10.0.0.1/24", "10.0.0.1"],
  ["invalid-field url", (v) => make("ExtensionConfig", { "clientConfig.url": v }), "http://a", "https://a"],
  ["invalid-duration nodeDrainTimeout", (v) => old(MD, { "template.spec.nodeDrainTimeout": v }), "1d", "0", "0.5h"],
  ["invalid-duration timeout", (v) => old(MHC, { "unhealthyConditions[0].timeout": v }), "300", "300s"],
  [
    "invalid-duration timeoutForControlPlane",
    (v) => old(KCP, { [`${CC}.apiServer.timeoutForControlPlane`]: v }),
    "5",
    "5m",
  ],
  [
    "invalid-duration retryPeriod",
    (v) => old(`${KCP}Template`, { "template.spec.remediationStrategy.retryPeriod": v }),
    "5",
    "5m",
  ],
  ["invalid-reference kind", (v) => clusterClass({ "controlPlane.templateRef.kind": v }), "Template", "ATemplate"],
  [
    "invalid-reference apiVersion",
    (v) => old("Machine", { infrastructureRef: { apiVersion: v, kind: "A", name: "a" } }),
    "v1beta1",
    "a.io/v1",
  ],
  [
    "invalid-reference apiVersion",
    (v) => old(KCP, { "machineTemplate.infrastructureRef": { apiVersion: v, kind: "A", name: "a" } }),
    undefined,
    "a.io/v1",
  ],
  [
    "invalid-reference name",
    (v) => claim + make("IPAddress", { "claimRef.name": "main", "poolRef.name": v }),
    "b",
    "a",
  ],
  ["invalid-metadata name", (v) => make(KC, { "/metadata.name": v }), "My_Config", "my.config"],
  ["invalid-metadata namespace", (v) => make(KC, { "/metadata.namespace": v }), "a.b", "a-b"],
  ["invalid-metadata team", (v) => oldClass({ "workers.machinePools[0].template.metadata.labels.team": v }), "a b", ""],
  [
    "invalid-metadata Example.com/a",
    (v) => make(MD, { [`template.metadata.${v === "labels" ? v : "annotations"}`]: { "Example.com/a": "b" } }),
    "labels",
    "annotations",
  ],
  ["invalid-metadata annotations", (v) => make(KC, { "/metadata.annotations.a": v }), "a".repeat(262144), "a"],
  [
    "invalid-selector operator",
    (v) => make(MHC, { "selector.matchExpressions": [{ key: "a", operator: v }] }),
    "In",
    "Exists",
  ],
  [
    "invalid-selector operator",
    (v) => make(MHC, { "selector.matchExpressions": [{ key: "a", operator: v }] }),
    "exists",
    "Exists",
  ],
  [
    "invalid-selector values",
    (v) => make(MHC, { "selector.matchExpressions": [{ key: "a", operator: v, values: ["b"] }] }),
    "Exists",
    "In",
  ],
  [
    "invalid-selector clusterSelector",
    (v) => make("ClusterResourceSet", { "clusterSelector.matchLabels": v }),
    {},
    { a: "" },
  ],
  [
    "selector-mismatch a",
    (v) => make(MD, { "selector.matchLabels.a": "b", "template.metadata.labels.a": v }),
    "c",
    "b",
  ],
  [
    "selector-mismatch matchExpressions[0]",
    (v) => make(MD, { "selector.matchExpressions": [{ key: "a", operator: v, values: ["b"] }] }),
    "In",
    "NotIn",
  ],
  ["cluster-name-mismatch clusterName", (v) => old(MD, { clusterName: "a", "template.spec.clusterName": v }), "b", "a"],
  [
    "cluster-name-mismatch cluster.x-k8s.io/cluster-name",
    (v) => make(MHC, { clusterName: v, "selector.matchLabels": { "cluster.x-k8s.io/cluster-name": "a" } }),
    "b",
    "a",
  ],
  ["missing-provider configRef", (v) => make("Machine", { bootstrap: { dataSecretName: v } }), undefined, ""],
  [
    "missing-provider configRef",
    (v) => make("Machine", { bootstrap: {}, "/metadata.ownerReferences[0].kind": v }),
    "MachineSet",
    "MachinePool",
  ],
  [
    "missing-provider infrastructureRef",
    (v) => make("Cluster", { paused: true, controlPlaneRef: v }),
    undefined,
    { kind: "A" },
  ],
  ["int-or-percent maxUnhealthy", (v) => old(MHC, { maxUnhealthy: v }), "2", 2, "40%"],
  ["int-or-percent maxInFlight", (v) => old(MD, { "strategy.remediation.maxInFlight": v }), "2.5%", "2%"],
  ["rollout-limits maxSurge", (v) => make(MD, { [SURGE]: v }), 0, "0%", 1],
  [
    "rollout-limits maxSurge",
    (v) =>
      clusterClass({
        "workers.machineDeployments[0].rollout.strategy.rollingUpdate": { maxSurge: 0, maxUnavailable: v },
      }),
    0,
    undefined,
  ],
  ["rollout-limits maxSurge", (v) => old(KCP, { "rolloutStrategy.rollingUpdate.maxSurge": v }), "50%", "1", 1],
  ["rollout-limits maxSurge", (v) => make(KCP, { [SURGE]: v, replicas: 3 }), 2, 0],
  [
    "invalid-taint key",
    (v) => make(MD, { "template.spec.taints[0].key": v }),
    "node.kubernetes.io/a",
    "node.kubernetes.io/out-of-service",
  ],
  [
    "invalid-taint key",
    (v) => cluster({ "topology.controlPlane.taints[0].key": v }),
    "node-role.kubernetes.io/master",
    "node-role.kubernetes.io/control-plane",
  ],
  [
    "invalid-taint key",
    (v) => make("Machine", { "taints[0].key": "node-role.kubernetes.io/control-plane", "/metadata.labels": v }),
    {},
    { "cluster.x-k8s.io/control-plane": "" },
  ],
  ["invalid-taint taints", (v) => make("MachinePool", { "template.spec.taints": v }), [{ key: "a" }], []],
  [
    `invalid-annotation ${SKIP}`,
    (v) => make(MD, { "/metadata.annotations": { [SKIP]: v } }),
    "all",
    "All, KubeadmVersionSkew",
  ],
  [
    `invalid-annotation ${size("min")}`,
    (v) => make(MD, { replicas: v, "/metadata.annotations": { [size("min")]: "one", [size("max")]: "3" } }),
    undefined,
    1,
  ],
  ["invalid-health-check nodeStartupTimeout", (v) => old(MHC, { nodeStartupTimeout: v }), "29s", "0s", "30s"],
  [
    "invalid-health-check type",
    (v) => make(MHC, { "checks.unhealthyMachineConditions[0].type": v }),
    "Ready",
    "NodeReady",
  ],
  [
    "name-template template",
    (v) => make(KCP, { "machineNaming.template": v }),
    "a-{{.random}}",
    "{{ .kubeadmControlPlane.name }}-{{ .random }}",
  ],
  [
    "name-template template",
    (v) => old(MD, { "machineNamingStrategy.template": v }),
    "A_{{ .random }}",
    "{{ .machineSet.name }}-{{ .random }}",
  ],
  [
    "name-template template",
    (v) => clusterClass({ "controlPlane.naming.template": v }),
    "{{ .cluster.name | lower }}",
    "{{ .cluster.name }}",
  ],
  [
    "name-template template",
    (v) => clusterClass({ "controlPlane.naming.template": v }),
    "{{ .cluster.namespace }}",
    '{{ printf "%.5s" .random }}',
  ],
  [
    "kubeadm-config name",
    (v) =>
      make(KC, {
        "joinConfiguration.nodeRegistration.kubeletExtraArgs": [
          { name: "v", value: "1" },
          { name: v, value: "2" },
        ],
      }),
    "v",
    "w",
  ],
  [
    "kubeadm-config contentFrom",
    (v) => make(KC, { files: [{ content: v, contentFrom: { secret: { name: "a", key: "b" } } }] }),
    "text",
    "",
  ],
  ["kubeadm-config key", (v) => old(KC, { "users[0].passwdFrom.secret": { name: "a", key: v } }), "", "b"],
  [
    "kubeadm-config token",
    (v) => make(KC, { "initConfiguration.bootstrapTokens[0].token": v }),
    "abc.def",
    "abcdef.0123456789abcdef",
  ],
  [
    "kubeadm-config layout",
    (v) => make(KC, { "diskSetup.partitions": [{ layout: v, diskLayout: [{ percentage: 50 }] }] }),
    false,
    undefined,
  ],
  [
    "kubeadm-config diskLayout",
    (v) => make(KC, { "diskSetup.partitions[0].diskLayout": [{ percentage: 50 }, { percentage: v }] }),
    51,
    50,
  ],
  [
    "kubeadm-config encoding",
    (v) => make(KCP, { kubeadmConfigSpec: { format: v, files: [{ encoding: "gzip" }] } }),
    "ignition",
    undefined,
  ],
  [
    "kubeadm-config ignition",
    (v) => make(KC, { format: v, "ignition.containerLinuxConfig.strict": true }),
    undefined,
    "ignition",
  ],
  ["kubeadm-config imageTag", (v) => make(KCP, { [`${CC}.dns.imageTag`]: v }), "latest", "1.11", "v1.11.1_a.1"],
  ["kubeadm-config local", (v) => old(KCP, { ...external, [`${CC}.etcd.local`]: v }), { dataDir: "/a" }, {}],
  [
    "kubeadm-config controlPlaneComponentHealthCheckSeconds",
    (v) =>
      make(KCP, {
        "kubeadmConfigSpec.initConfiguration.timeouts.controlPlaneComponentHealthCheckSeconds": 60,
        "kubeadmConfigSpec.joinConfiguration.timeouts.controlPlaneComponentHealthCheckSeconds": v,
      }),
    undefined,
    60,
  ],
  ["control-plane-replicas replicas", (v) => make(KCP, { replicas: v }), 2, 3],
  ["control-plane-replicas replicas", (v) => make(KCP, { ...external, replicas: v }), 0, 2],
  [
    "certificate-lifetime certificateValidityPeriodDays",
    (v) => make(KCP, { [CC]: { certificateValidityPeriodDays: v, caCertificateValidityPeriodDays: 90 } }),
    91,
    90,
  ],
  [
    "certificate-lifetime certificatesExpiryDays",
    (v) => old(KCP, { [`${CC}.certificateValidityPeriodDays`]: 30, "rolloutBefore.certificatesExpiryDays": v }),
    30,
    3,
  ],
])("%s (%#)", (finding, build, refused, ...passing) => {
  expectErrors(build(refused), finding);
  for (const value of [...passing, "${UNKNOWN}"]) expectErrors(build(value));
});

test("a control plane template has no version", () => {
  const text = old(`${KCP}Template`, { "template.spec": { version: "v1.33.4", kubeadmConfigSpec: {} } });
  expect(
    findingsOf(text)
      .filter(({ severity }) => severity !== "info")
      .map(({ rule }) => rule.id),
  ).toContain("cluster-api/topology-owned-field");
  expect(admit(text, { clusterApi: "1.0" })).toEqual([]);
});

test("only a MachineDeployment gets the cluster label for its selector", () => {
  const fields = { clusterName: "a", "selector.matchLabels": { "cluster.x-k8s.io/cluster-name": "a" } };
  expectErrors(make(MD, fields));
  expectErrors(make("MachineSet", fields), "selector-mismatch cluster.x-k8s.io/cluster-name");
});

test("follows a release that the user names", () => {
  const stuck = old(MD, { "strategy.rollingUpdate.maxSurge": 0 });
  const foreign = old("Cluster", {
    "/metadata.namespace": "a",
    infrastructureRef: { ...templateRef("A"), namespace: "b" },
  });
  const counts = (text) => ["1.10", "1.11"].map((clusterApi) => admit(text, { clusterApi }).length);
  expect([counts(stuck), counts(foreign)]).toEqual([
    [0, 1],
    [1, 0],
  ]);
});

test.each([
  [MD, { rollout: {}, "template.metadata": {} }],
  [MHC, { checks: {} }],
  ["Machine", { deletion: {} }],
  [KCP, { "rollout.strategy": { type: "OnDelete", rollingUpdate: {} } }],
])("the webhook's defaults come before the schema of a %s", (kind, fields) => {
  const names = findingsOf(make(kind, fields))
    .filter(({ rule }) => rule.id === "schema/invalid-value")
    .map(({ value }) => value.name);
  expect(names).toEqual([]);
});

test.each([
  ['Use "v1.33.0"', (v) => make("Machine", { version: v }), "v1.33", "v1.33.0"],
  ['Use "48h"', (v) => old("Machine", { nodeDrainTimeout: v }), "2d", "48h"],
  ['Use "my-config"', (v) => make(KC, { "/metadata.name": v }), "My_Config", "my-config"],
  ["Remove the quotes", (v) => make(MD, { [SURGE]: v }), "2", 2],
  ["Use 3", (v) => make(KCP, { replicas: v }), 2, 3],
  ['Use "All"', (v) => make(MD, { "/metadata.annotations": { [SKIP]: v } }), "all", "All"],
  ["Write {{ .random }}", (v) => make(KCP, { "machineNaming.template": v }), "a-{{.random}}", "a-{{ .random }}"],
  ["Add {{ .random }}", (v) => make(KCP, { "machineNaming.template": v }), "a", "a-{{ .random }}"],
  [
    "Set maxUnavailable to 1",
    (v) => make(MD, { "rollout.strategy.rollingUpdate": { maxSurge: 0, maxUnavailable: v } }),
    undefined,
    1,
  ],
  [
    "Give the template this label",
    (v) => make(MD, { "selector.matchLabels.a": "b", "template.metadata.labels.a": v }),
    "c",
    "b",
  ],
  [
    'Use "DockerClusterTemplate"',
    (v) =>
      clusterClass({
        "patches[0].definitions[0].selector": { kind: v, matchResources: { infrastructureCluster: true } },
      }),
    "DockerCluster",
    "DockerClusterTemplate",
  ],
  ['Use "PlaneTemplate"', (v) => clusterClass({ "controlPlane.templateRef.kind": v }), "Plane", "PlaneTemplate"],
])("%s", (title, build, wrong, right) => expectFix(build(wrong), title, build(right)));

test.each([
  ["a v1beta2 Cluster without a spec", make("Cluster", { "/spec": undefined }), "schema/missing-field"],
  [
    "a reference to a template that is in view, without Template",
    `${make(MD, { "template.spec.bootstrap.configRef": { kind: KC, name: "main" } })}---\n${make(`${KC}Template`, {})}`,
    "cluster-api/wrong-reference-kind",
  ],
])("%s gives one finding", (_, text, id) => {
  const rivals = [id, "cluster-api/missing-provider", "cluster-api/unknown-reference"];
  expect(findingsOf(text).flatMap(({ rule }) => rivals.find((rival) => rival === rule.id) ?? [])).toEqual([id]);
});
