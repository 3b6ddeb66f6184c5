import { describe, expect, test } from "vitest";
import { clusterApiVersionRules } from "../../../server/src/rules/cluster-api/versions";
import { deprecatedVersion } from "../../../server/src/rules/cluster-api/versions/deprecated-version";
import { v1beta1Leftover } from "../../../server/src/rules/cluster-api/versions/leftover";
import { unservedVersion } from "../../../server/src/rules/cluster-api/versions/unserved-version";
import { unknownKey } from "../../../server/src/rules/schema/unknown-key";
import { wrongType } from "../../../server/src/rules/schema/wrong-type";
import { check, checkSilent, findingsOf } from "../../support/check";
import { object } from "../../support/manifests";

describe("API versions", () => {
  const found = (name, clusterApi) => {
    const [apiVersion, kind] = name.split(" ");
    return findingsOf(object(apiVersion, kind, "a: b"), { rules: [unservedVersion, deprecatedVersion], clusterApi });
  };

  test.each([
    ["cluster.x-k8s.io/v1beta1 Cluster", undefined, "info", "not to be served from 1.16 (April 2027)"],
    [
      "cluster.x-k8s.io/v1beta1 Cluster",
      "1.16",
      "warning",
      "stops serving Cluster at cluster.x-k8s.io/v1beta1 in 1.16",
    ],
    ["cluster.x-k8s.io/v1alpha4 Cluster", "1.5", "info", "Move to cluster.x-k8s.io/v1beta1"],
    ["cluster.x-k8s.io/v1alpha4 Cluster", "1.6", "error", "in 1.6"],
    ["cluster.x-k8s.io/v1alpha4 Cluster", undefined, "warning", "in 1.6. Move to cluster.x-k8s.io/v1beta2"],
    ["exp.cluster.x-k8s.io/v1alpha3 MachinePool", "1.14", "error", "in 0.4. Move to cluster.x-k8s.io/v1beta2"],
    ["infrastructure.cluster.x-k8s.io/v1beta2 DockerCluster", undefined, "info", "DevCluster replaces it"],
    ["infrastructure.cluster.x-k8s.io/v1beta1 AWSCluster", undefined, "warning", "v2.11.1 does not serve"],
    [
      "infrastructure.cluster.x-k8s.io/v1beta1 VSphereCluster",
      undefined,
      "info",
      "v1.16.1. Move to infrastructure.cluster.x-k8s.io/v1beta2",
    ],
  ])("%s in %s is one %s", (name, release, severity, words) => {
    expect(found(name, release)).toMatchObject([
      { severity, tags: ["deprecated"], message: expect.stringContaining(words) },
    ]);
  });

  test.each([
    ["v1.22.0", "warning"],
    ["v1.33.0", "error"],
  ])("with no release stated, an old version for Kubernetes %s gives a %s", (version, severity) => {
    const text = object("controlplane.cluster.x-k8s.io/v1alpha4", "KubeadmControlPlane", `version: ${version}`);
    expect(findingsOf(text, { rules: [unservedVersion] })).toMatchObject([{ severity }]);
  });

  test("a version that the release does not have yet is an error", () => {
    expect(found("cluster.x-k8s.io/v1beta2 Cluster", "1.10")).toMatchObject([{ severity: "error", tags: [] }]);
  });

  test.each([
    ["cluster.x-k8s.io/v1beta1 Cluster", "1.10"],
    ["cluster.x-k8s.io/v1beta2 Cluster", undefined],
    ["cluster.x-k8s.io/v1beta2 Cluster", "1.16"],
    ["infrastructure.cluster.x-k8s.io/v1beta1 AzureCluster", "1.16"],
    ["cluster.x-k8s.io/${VERSION} Cluster", undefined],
  ])("%s in %s is fine", (name, release) => {
    expect(found(name, release)).toEqual([]);
  });
});

describe("leftovers of v1beta1", () => {
  const GROUPS = { KubeadmConfig: "bootstrap.", KubeadmControlPlane: "controlplane." };
  const of = (kind, spec, version = "v1beta2") =>
    object(`${GROUPS[kind] ?? ""}cluster.x-k8s.io/${version}`, kind, spec);
  const ERROR = "\n#! error: v1beta1";

  test.each([
    ["Machine", `nodeDrainTimeout: 5m # slow${ERROR}`, "deletion:\n  nodeDrainTimeoutSeconds: 300 # slow"],
    ["Machine", `nodeDrainTimeoutSeconds: 300${ERROR}`, "deletion:\n  nodeDrainTimeoutSeconds: 300"],
    ["Machine", `deletion:\n  nodeDrainTimeout: 5m${ERROR}`, "deletion:\n  nodeDrainTimeoutSeconds: 300"],
    ["Machine", `deletion:\n  nodeDrainTimeoutSeconds: 5m${ERROR}`, "deletion:\n  nodeDrainTimeoutSeconds: 300"],
    ["Machine", `infrastructureRef:\n  apiVersion: "a.io/v1"${ERROR}`, 'infrastructureRef:\n  apiGroup: "a.io"'],
    [
      "Machine",
      `infrastructureRef:\n  apiGroup: a.io\n  apiVersion: a.io/v1${ERROR}`,
      "infrastructureRef:\n  apiGroup: a.io",
    ],
    ["MachineDeployment", `replicas: 1\nrevisionHistoryLimit: 2${ERROR}`, "replicas: 1"],
    [
      "MachineDeployment",
      `strategy:${ERROR}\n  type: RollingUpdate\n  rollingUpdate:\n    deletePolicy: Oldest`,
      "rollout:\n  strategy:\n    type: RollingUpdate\ndeletion:\n  order: Oldest",
    ],
    [
      "MachineHealthCheck",
      `checks:\n  unhealthyNodeConditions:\n  - timeout: 1m${ERROR}`,
      "checks:\n  unhealthyNodeConditions:\n  - timeoutSeconds: 60",
    ],
    [
      "MachineHealthCheck",
      `checks:\n  unhealthyConditions:${ERROR}\n  - timeout: 1m`,
      "checks:\n  unhealthyNodeConditions:\n  - timeoutSeconds: 60",
    ],
    [
      "KubeadmControlPlane",
      `rolloutBefore:${ERROR}\n  certificatesExpiryDays: 30`,
      "rollout:\n  before:\n    certificatesExpiryDays: 30",
    ],
    [
      "KubeadmConfig",
      `joinConfiguration:\n  nodeRegistration:\n    kubeletExtraArgs:${ERROR}\n      v: "2"`,
      'joinConfiguration:\n  nodeRegistration:\n    kubeletExtraArgs:\n    - name: v\n      value: "2"',
    ],
    [
      "ClusterClass",
      `workers:\n  machinePools:\n  - class: a\n    template:${ERROR}\n      bootstrap:\n        ref: {name: b}`,
      "workers:\n  machinePools:\n  - class: a\n    bootstrap:\n      templateRef: {name: b}",
    ],
  ])("%s with %j gives one finding and its fix", (kind, spec, fixed) => {
    const checked = check([v1beta1Leftover, unknownKey, wrongType], of(kind, spec));
    checked.fix(checked.findings[0].fixes[0].title, of(kind, fixed));
  });

  test("one whose new place is taken can only be removed", () => {
    const spec = `nodeDrainTimeout: 5m${ERROR}\ndeletion:\n  nodeDrainTimeoutSeconds: 60`;
    expect(check(v1beta1Leftover, of("Machine", spec)).findings[0].fixes).toMatchObject([
      { title: "Remove nodeDrainTimeout", manual: true },
    ]);
  });

  test.each([
    ["v1beta1 itself", of("Machine", "nodeDrainTimeout: 5m", "v1beta1")],
    ["a placeholder in the new place", of("Machine", "deletion:\n  nodeDrainTimeoutSeconds: ${DRAIN}")],
    [
      "arguments from a template",
      of("KubeadmConfig", "clusterConfiguration:\n  apiServer:\n    extraArgs: {{ toJson .args }}"),
    ],
    ["a variable's value", of("Cluster", "topology:\n  variables:\n  - {name: a, value: {nodeDrainTimeout: 5m}}")],
    ["a provider's v1beta2", object("infrastructure.cluster.x-k8s.io/v1beta2", "AWSMachinePool", "minReadySeconds: 5")],
  ])("silent on %s", (_, text) => {
    checkSilent(
      clusterApiVersionRules.filter((rule) => rule !== deprecatedVersion),
      text,
    );
  });
});
