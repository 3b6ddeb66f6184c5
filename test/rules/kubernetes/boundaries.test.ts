import { expect, test } from "vitest";
import { addMinors, atLeast } from "../../../server/src/base/minors";
import { table } from "../../../server/src/catalog/data";
import { flagsOf, namesOfKind, stagesOf } from "../../../server/src/catalog/kubernetes";
import { kubernetesRules } from "../../../server/src/rules/kubernetes";
import { findingsOf } from "../../support/check";
import { object } from "../../support/manifests";
import { clusterAt, controlPlane, kubeadmComponents, withArguments } from "./support";

const verdicts = (text, options = {}) =>
  findingsOf(text, { rules: kubernetesRules, ...options }).map(
    ({ severity, rule, fixes }) => `${severity} ${rule.id}${fixes.length > 0 ? "" : " without a fix"}`,
  );

function expectBoundary(minor, rule, manifestAt) {
  expect(verdicts(manifestAt(minor))).toEqual([`error kubernetes/${rule}`]);
  expect(verdicts(manifestAt(addMinors(minor, -1)))).toEqual([`info kubernetes/${rule}`]);
}

const removedOf = (names) => Object.entries(names).filter(([, { removed }]) => removed);

const argument = (component, name, value) => (minor) =>
  withArguments(minor, component, `- name: ${name}\n  value: "${value}"`, "v1beta2");

test.each(kubeadmComponents)("every removed flag of %s", (component) => {
  for (const [name, { removed }] of removedOf(flagsOf(component))) {
    expectBoundary(removed, "removed-flag", argument(component, name, "x"));
    expectBoundary(removed, "removed-flag", (minor) => withArguments(minor, component, `${name}: x`));
  }
});

// kubeadm has no place for kube-proxy's arguments.
const proxyArgument = (name, value) => (minor) =>
  object(
    "controlplane.cluster.x-k8s.io/v1beta1",
    "RKE2ControlPlane",
    `version: v${minor}.0+rke2r1\nagentConfig: { kubeProxy: { extraArgs: ["${name}=${value}"] } }`,
  );

test.each(removedOf(flagsOf("kube-proxy")))("kube-proxy's flag %s", (name, { removed }) => {
  expectBoundary(removed, "removed-flag", proxyArgument(name, "x"));
});

test("kube-proxy's removed mode", () => {
  expectBoundary("1.26", "removed-value", proxyArgument("proxy-mode", "userspace"));
  expectBoundary("1.26", "removed-value", (minor) => clusterAt(minor, "kubeProxy: { proxyMode: userspace }"));
});

const lastDefault = (gate) => stagesOf(gate).at(-1).isOn ?? true;

test.each(removedOf(namesOfKind("gate")))("the gate %s", (name, gate) => {
  expectBoundary(gate.removed, "removed-gate", argument("kubelet", "feature-gates", `${name}=${lastDefault(gate)}`));
});

test("every lock", () => {
  for (const [name, gate] of Object.entries(namesOfKind("gate"))) {
    const [first, ...later] = stagesOf(gate);
    const lock = first?.isLocked ? undefined : later.find(({ isLocked }) => isLocked);
    if (lock) expectBoundary(lock.since, "locked-gate", argument("kubelet", "feature-gates", `${name}=${!lock.isOn}`));
  }
});

test.each(removedOf(namesOfKind("kubeadm-gate")))("kubeadm's gate %s", (name, { removed }) => {
  const config = `clusterConfiguration:\n  featureGates:\n    ${name}: true`;
  expectBoundary(removed, "removed-gate", (minor) => controlPlane(minor, config));
});

test.each(removedOf(namesOfKind("plugin")))("the plugin %s", (name, { removed }) => {
  const flags = atLeast(removed, "1.11") ? ["enable-admission-plugins", "disable-admission-plugins"] : [];
  for (const flag of ["admission-control", ...flags]) {
    expectBoundary(removed, "removed-plugin", argument("kube-apiserver", flag, `AlwaysAdmit,${name}`));
  }
});

test.each(removedOf(namesOfKind("api-version")))("the API version %s", (name, { removed }) => {
  expectBoundary(removed, "removed-api-version", argument("kube-apiserver", "runtime-config", `${name}/things=false`));
});

test.each(kubeadmComponents)("every removed value of %s", (component) => {
  const flags = Object.entries(table("kubernetes/flag-values")[component]).filter(([name]) => !name.includes("."));
  for (const [flag, rows] of flags) {
    for (const { value, valuePrefix, removed, offByDefault } of rows) {
      const manifestAt = argument(component, flag, value ?? `${valuePrefix}worker=`);
      if (!offByDefault) expectBoundary(removed, "removed-value", manifestAt);
      else
        for (const minor of [offByDefault, removed])
          expect(verdicts(manifestAt(minor))).toEqual(["error kubernetes/removed-value"]);
    }
  }
});

const KOPS_BLOCKS = [
  ["KubeAPIServerConfig", "kubeAPIServer", "kube-apiserver"],
  ["KubeControllerManagerConfig", "kubeControllerManager", "kube-controller-manager"],
  ["KubeletConfigSpec", "masterKubelet", "kubelet"],
];

test.each(KOPS_BLOCKS)("every field of %s that kOps passes as a removed flag", (type, block, component) => {
  const history = table("kops/field-history")[type];
  const fields = Object.entries(table("kops/flags")[type]).filter(
    ([field, flag]) =>
      flagsOf(component)[flag]?.removed && !history[field]?.timeline.some(({ status }) => /rejected|gone/.test(status)),
  );
  expect(fields.length).toBeGreaterThan(3);
  for (const [field, flag] of fields) {
    const { removed } = flagsOf(component)[flag];
    const at = (minor) => verdicts(clusterAt(minor, `${block}:\n  ${field}: x`), { kops: "1.36" });
    expect(at(removed), field).toEqual(["error kubernetes/removed-flag"]);
    expect(at(addMinors(removed, -1)), field).toEqual(["info kubernetes/removed-flag"]);
    if (atLeast(removed, "1.25")) expect(at(addMinors(removed, -2)), field).toEqual([]);
  }
});
