import { expect, test } from "vitest";
import { lensesIn } from "../../server/src/features/lenses";
import { planUpgrades } from "../../server/src/features/upgrade/plan";
import { kops } from "../../server/src/model/object-types";
import { defineRule } from "../../server/src/rules/engine/rule";
import { kopsHazardRules } from "../../server/src/rules/kops/hazards";
import { releaseChange } from "../../server/src/rules/kops/history/release-change";
import { kubernetesRules } from "../../server/src/rules/kubernetes";
import { open } from "../support/fixture";
import { documents, instanceGroup, kopsCluster, object } from "../support/manifests";

const options = { rules: kubernetesRules };
const gate = 'featureGates: { APIListChunking: "true" }';

function lensesOf(fixture, chosen = options) {
  const { analysis, file } = open(fixture, chosen);
  return lensesIn(analysis, file).map(({ title, items }) => [title, ...items.map(({ at }) => at.path)]);
}

function stepsOf(fixture, goal, chosen = options) {
  const { analysis, file } = open(fixture, chosen);
  return planUpgrades(analysis, [file.path], goal)[0].steps.map(({ to, obstacles }) => [
    to.kubernetes,
    to.kops,
    obstacles.length,
  ]);
}

test("the lens counts what the next minor breaks, in other files too", () => {
  const group = `#- nodes.yaml\n${instanceGroup(`role: Master\nkubelet: { ${gate} }`)}`;
  expect(lensesOf(kopsCluster("kubernetesVersion: 1.32.1") + group)).toEqual([["1.33: 1 blocker", "/repo/nodes.yaml"]]);
  expect(lensesOf(kopsCluster("kubernetesVersion: 1.31.1") + group)).toEqual([["1.32: no blockers"]]);
});

test("a MachineDeployment's lens covers its bootstrap template", () => {
  const reference = "{ apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: main }";
  const args = "kubeletExtraArgs: [{ name: azure-container-registry-config, value: x }]";
  const text = documents(
    object(
      "cluster.x-k8s.io/v1beta2",
      "MachineDeployment",
      `template: { spec: { version: v1.29.4, bootstrap: { configRef: ${reference} } } }`,
    ),
    object(
      "bootstrap.cluster.x-k8s.io/v1beta2",
      "KubeadmConfigTemplate",
      `template: { spec: { joinConfiguration: { nodeRegistration: { ${args} } } } }`,
    ),
  );
  expect(lensesOf(text)).toEqual([["1.30: 1 blocker", "/repo/cluster.yaml"]]);
});

test("there is no lens on a placeholder, or at the end of the data", () => {
  expect(lensesOf(kopsCluster("kubernetesVersion: {{ .version }}"))).toEqual([]);
  expect(lensesOf(kopsCluster("kubernetesVersion: 1.37.0"))).toEqual([]);
});

test("a plan lists each obstacle at the first step that it blocks, and raises kOps as needed", () => {
  const text = kopsCluster(`kubernetesVersion: 1.31.1\nkubelet: { ${gate} }`);
  expect(stepsOf(text, { kubernetes: "1.34", kops: "1.35" }, { ...options, kops: "1.33" })).toEqual([
    ["1.32", "1.33", 0],
    ["1.33", "1.33", 1],
    ["1.34", "1.34", 0],
    ["1.34", "1.35", 0],
  ]);
  expect(stepsOf(text, { kubernetes: "1.30" })).toEqual([]);
});

test("a rule about edits sees each step as an edit from the one before", () => {
  const crossing = defineRule({
    id: "test/crossing",
    severity: "warning",
    appliesTo: kops("Cluster"),
    check(cluster, { baseline, target, targetOf, report }) {
      const isCrossing = baseline && targetOf(baseline).kubernetes === "1.32" && target.kubernetes === "1.33";
      if (isCrossing) report({ at: cluster.get("spec.kubernetesVersion"), message: "Crossed." });
    },
  });
  const steps = stepsOf(kopsCluster("kubernetesVersion: 1.31.1"), { kubernetes: "1.34" }, { rules: [crossing] });
  expect(steps.map(([, , obstacles]) => obstacles)).toEqual([0, 1, 0]);
});

test("removing a gate is safe only once it has no effect on the version that runs", () => {
  const isSafeFrom = (version) => {
    const { analysis, file } = open(
      kopsCluster(`kubernetesVersion: ${version}\nkubelet: { featureGates: { ValidatingAdmissionPolicy: "true" } }`),
      options,
    );
    const { steps } = planUpgrades(analysis, [file.path], { kubernetes: "1.32" })[0];
    return steps.at(-1).obstacles[0].fixes[0].safe;
  };
  expect(["1.30.1", "1.29.1"].map(isSafeFrom)).toEqual([true, false]);
});

const broughtBy = (text, goal, kops?) => {
  const { analysis, file } = open(text, { rules: [...kopsHazardRules, releaseChange], kops });
  return planUpgrades(analysis, [file.path], goal)[0].steps.map(({ obstacles, notes }) =>
    [...obstacles, ...notes].map(({ severity, rule }) => `${severity} ${rule.id}`),
  );
};

const onAws = (version, more = "") =>
  documents(
    kopsCluster(`cloudProvider: aws\nkubernetesVersion: ${version}\n${more}`),
    instanceGroup("role: Node\nimage: ami-1"),
  );

test.each([
  ["1.21.1", "", "warning kops/storage-class-change"],
  ["1.23.1", "", "info kops/release-change"],
  ["1.26.1", "", "warning kops/instance-role-lost"],
  ["1.27.1", "nonMasqueradeCIDR: 10.0.0.0/8", "warning kops/address-range-change"],
  ["1.35.1", "", "warning kops/authorization-change"],
])("the step from %s warns as the edit would", (version, more, finding) => {
  expect(broughtBy(onAws(version, more), {})[0]).toContain(finding);
});

test("two changes on one line are both listed", () => {
  const brought = broughtBy(onAws("1.16.1"), { kubernetes: "1.22" }).flat();
  expect(brought.filter((finding) => finding.endsWith("storage-class-change"))).toHaveLength(2);
});

test("a change of kOps's belongs to the step that raises kOps", () => {
  expect(broughtBy(onAws("1.34.1"), { kubernetes: "1.35" }, "1.36")).toEqual([[]]);
  expect(broughtBy(onAws("1.34.1"), { kops: "1.36" }, "1.34")).toEqual([[], ["warning kops/authorization-change"]]);
});
