import { expect, test } from "vitest";
import { quickFixes } from "../../server/src/features/code-actions";
import { diagnose } from "../../server/src/features/diagnostics";
import { missingTemplate } from "../../server/src/rules/cluster-api/hazards/templates/missing-template";
import { objectRemoved } from "../../server/src/rules/expansion/removed";
import { controlPlaneScaledToZero } from "../../server/src/rules/kops/hazards/control-plane/scaled-to-zero";
import { controlPlaneZoneChange } from "../../server/src/rules/kops/hazards/control-plane/zone-change";
import { check, checkSilent } from "../support/check";
import { open } from "../support/fixture";

const edit = (before, after) => `#- before cluster.yaml\n${before}#- cluster.yaml\n${after}`;
const unmarked = (text) => text.replaceAll(/#!.*\n/g, "");

const KOPS = "---\napiVersion: kops.k8s.io/v1alpha2\n";
const kopsCluster = (zone = "eu-west-1a", mark = "") =>
  `${KOPS}kind: Cluster\nmetadata: {name: k}\nspec:\n  cloudProvider: aws\n  subnets:\n  - {name: a, zone: ${zone}}\n${mark}  - {name: a2, zone: eu-west-1a}\n  - {name: b, zone: eu-west-1b}\n`;
const group = (name, spec, role = "Master") =>
  `${KOPS}kind: InstanceGroup\nmetadata: {name: ${name}, labels: {kops.k8s.io/cluster: k}}\nspec: {role: ${role}, ${spec}}\n`;

test("a control-plane group may change its subnet, but not its zone", () => {
  const [inA, before] = [group("cp", "subnets: [a]"), kopsCluster() + group("cp", "subnets: [a]")];
  const moved = `${kopsCluster()}${group("cp", "subnets: [b]")}#! warning: from "eu-west-1a" to "eu-west-1b"\n`;
  check(controlPlaneZoneChange, edit(before, moved)).fix("Revert subnets", () => before);
  check(controlPlaneZoneChange, edit(before, kopsCluster("eu-west-1c", '#! warning: group "cp"\n') + inA));
  checkSilent(controlPlaneZoneChange, edit(before, kopsCluster() + group("cp", "subnets: [a2]")));
  const nodes = (subnet) => kopsCluster() + group("nodes", `subnets: [${subnet}]`, "Node");
  checkSilent(controlPlaneZoneChange, edit(nodes("a"), nodes("b")));
});

test("a control plane is reported when it loses its majority", () => {
  const sized = (...sizes) =>
    kopsCluster() + sizes.map((size, at) => group(`cp${at}`, `minSize: ${size}, maxSize: ${size}`)).join("");
  check(controlPlaneScaledToZero, edit(sized(1), `${sized(0)}#! warning: no control-plane machine\n`)).fix(
    "Revert the sizes",
    () => sized(1),
  );
  check(controlPlaneScaledToZero, edit(sized(1, 0, 1), `${sized(1, 0, 0)}#! warning: majority\n`));
  checkSilent(controlPlaneScaledToZero, edit(sized(1, 1, 1), sized(1, 1, 0)));
});

const pool = (template, name = "w") =>
  `---\napiVersion: cluster.x-k8s.io/v1beta2\nkind: MachineDeployment\nmetadata: {name: ${name}}\nspec: {template: {spec: {infrastructureRef: {kind: AWSMachineTemplate, name: ${template}}}}}\n`;
const template = (name) =>
  `---\napiVersion: infrastructure.cluster.x-k8s.io/v1beta2\nkind: AWSMachineTemplate\nmetadata: {name: ${name}}\n`;

test("a reference needs its template where the last one was in view", () => {
  const before = template("v1") + pool("v1");
  const rotated = `${template("v1")}${pool("v2")}#! warning: rollout stalls\n`;
  check(missingTemplate, edit(before, rotated)).fix('Revert name to "v1"', () => before);
  check(missingTemplate, edit(before, `${pool("v1")}#! warning: still in use\n`));
  checkSilent(missingTemplate, edit(before, template("v2") + pool("v2")));
  checkSilent(missingTemplate, edit(pool("v1"), pool("v2")));
  const beside = `#- new.yaml\n${template("v2")}`;
  checkSilent(missingTemplate, edit(before, unmarked(rotated)) + beside);
  check(missingTemplate, `${edit(before, rotated)}${beside}#- kustomization.yaml\nresources: [cluster.yaml]\n`);
});

test.each(["Acknowledge this change (cluster-api/object-removed)", 'Revert name to "w"'])(
  "a renamed pool is settled by: %s",
  (title) => {
    const { analysis, file } = open(edit(pool("v1"), pool("v1", "x")), { rules: [objectRemoved] });
    const [{ range }] = diagnose(analysis, file);
    const [{ text }] = quickFixes(analysis, file, range).find((action) => action.title === title).changes;
    expect(diagnose(analysis, analysis.workspace.setText(file.path, text))).toEqual([]);
  },
);
