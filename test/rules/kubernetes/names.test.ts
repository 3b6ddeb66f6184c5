import { expect, test } from "vitest";
import { kubernetesRules as rules } from "../../../server/src/rules/kubernetes";
import { check, checkSilent } from "../../support/check";
import { object } from "../../support/manifests";
import { clusterAt, withArguments } from "./support";

const gates = (value, mark = "") => withArguments("1.30", "kubelet", `v: "2"\nfeature-gates: ${value}\n${mark}`);

test("only the dead name in a list of gates is marked", () => {
  check(rules, gates("NodeSwap=true,CSIMigration=true", `#${" ".repeat(28)}^^^^^^^^^^^^ error: Kubernetes 1.27`));
});

test.each([
  ["CSIMigration=true,NodeSwap=true", "NodeSwap=true"],
  ['"NodeSwap=true, CSIMigration=true" # why', '"NodeSwap=true" # why'],
  ["NodeSwap=true,CSIMigration=true,AllBeta=true", "NodeSwap=true,AllBeta=true"],
  ["CSIMigration=true,${MORE:=A=true,B=true}", "${MORE:=A=true,B=true}"],
])("removes the gate from %s", (before, after) => {
  expect(check(rules, gates(before, "#! error")).fix("Remove CSIMigration", gates(after)).safe).toBe(true);
});

test("the argument goes with its last gate", () => {
  const lines = '- name: v\n  value: "2"\n';
  const fixture = `${lines}- name: feature-gates\n  value: CSIMigration=true\n  #! error`;
  check(rules, withArguments("1.30", "kubelet", fixture, "v1beta2")).fix(
    "Remove CSIMigration",
    withArguments("1.30", "kubelet", lines, "v1beta2"),
  );
});

test("removing a gate that holds a feature back is not safe", () => {
  expect(check(rules, gates("CSIMigration=false", "#! error")).findings[0].fixes[0].safe).toBe(false);
});

test.each([
  "${GATES}",
  "CSIMigration${CLOUD}=true",
  '"{{ if .old }}A=true,CSIMigration=true{{ end }}"',
  "OurOwnGate=true",
])("silent for %s", (value) => checkSilent(rules, gates(value)));

test("a gate in a variable's default is a warning, since the variable may be set", () => {
  check(rules, gates("${GATES:=CSIMigration=true}", "#! warning"));
});

test("a gate in the kubelet's config file is as fatal as on its command line", () => {
  const spec = 'kubelet:\n  featureGates:\n    CSIMigration: "true"\n  # ^^^^^^^^^^^^ error: kubelet will not start';
  check(rules, clusterAt("1.34", spec)).fix("Remove CSIMigration", clusterAt("1.34", ""));
});

test("v1alpha3 is read in its own spelling", () => {
  const spec =
    'kubernetesVersion: 1.34.0\ncontrolPlaneKubelet:\n  featureGates:\n    CSIMigration: "true"\n    #! error';
  check(rules, object("kops.k8s.io/v1alpha3", "Cluster", spec));
});

test("the controller manager kept IPv6DualStack longer", () => {
  const lines = "feature-gates: IPv6DualStack=true";
  checkSilent(rules, withArguments("1.25", "kube-controller-manager", lines));
  check(rules, withArguments("1.27", "kube-controller-manager", `${lines}\n#! error: 1.27`));
});

test("a gate that is locked now and gone next gives one finding", () => {
  check(rules, withArguments("1.26", "kubelet", "feature-gates: CSIMigration=false\n#! error: locked to true"));
});

test.each([
  ["appendAdmissionPlugins", "PodSecurity", false],
  ["disableAdmissionPlugins", "Remove it", true],
])("PodSecurityPolicy in %s", (field, words, safe) => {
  const spec = `kubeAPIServer:\n  ${field}:\n    - Priority\n`;
  const fixture = clusterAt("1.25", `${spec}    - PodSecurityPolicy\n    #! error: ${words}`);
  expect(check(rules, fixture).fix("Remove PodSecurityPolicy", clusterAt("1.25", spec)).safe).toBe(safe);
});

test("versions that are compiled in, or never looked up, pass in the runtime config", () => {
  const config = "runtime-config: api/all=true,v1=true,extensions/v1beta1=false,apiextensions.k8s.io/v1beta1=true";
  checkSilent(rules, withArguments("1.34", "kube-apiserver", config));
});

test("a near miss is a warning, and an info beyond the data", () => {
  check(rules, gates("NodeSwp=true", "#! warning: NodeSwap")).fix('Use "NodeSwap"', gates("NodeSwap=true"));
  check(rules, withArguments("1.60", "kubelet", "feature-gates: AllAlpah=true\n#! info"));
});

test("a gate from a later minor is a warning", () => {
  check(rules, gates("ImageVolume=true", "#! warning: arrives in Kubernetes 1.31"));
});
