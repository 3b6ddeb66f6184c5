import { dirname } from "node:path";
import {
  cloudOf,
  clusterOf,
  kops,
  type Manifest,
  manualFix,
  membersOf,
  roleOf,
  sizesOf,
  undo,
  type View,
} from "../../../api";
import { defineEditRule } from "../edit-rule";

/** On AWS a group keeps its machines while `maxSize` allows them. Elsewhere it runs `minSize` of them. */
function emptyingField(group: Manifest, cloud: string | undefined): string | undefined {
  const { min, max } = sizesOf(group);
  if (max === 0) return "spec.maxSize";
  return min === 0 && cloud !== undefined && cloud !== "aws" ? "spec.minSize" : undefined;
}

function controlPlaneAround(view: View, group: Manifest, cluster: Manifest | undefined): Manifest[] {
  const groups = cluster
    ? membersOf(view, cluster, "InstanceGroup")
    : view.ofKind("InstanceGroup", dirname(group.path)).filter(({ clusterName }) => clusterName === group.clusterName);
  return groups.filter((other) => !other.partial && roleOf(other) === "ControlPlane");
}

export const controlPlaneScaledToZero = defineEditRule({
  id: "kops/control-plane-scaled-to-zero",
  severity: "warning",
  summary: "An edit takes the control plane, or most of it, to zero machines.",
  why: "The update ends the machines at once, with no rolling update. Without a majority of etcd's members the API is down, and nothing is scheduled or repaired. The etcd volumes stay, so the cluster comes back with the old sizes.",
  link: "https://kops.sigs.k8s.io/instance_groups/",
  example: {
    kind: "InstanceGroup",
    before: "spec: {minSize: 1, maxSize: 1}",
    bad: "spec: {role: Master, minSize: 0, maxSize: 0}",
  },
  appliesTo: kops("InstanceGroup"),

  checkEdit({ now, old, field }, { report, workspace }) {
    if (roleOf(now) !== "ControlPlane") return;
    const cluster = clusterOf(workspace, now);
    const cloud = cloudOf(cluster);
    const path = emptyingField(now, cloud);
    if (!path || emptyingField(old, cloud)) return;
    const groups = controlPlaneAround(workspace, now, cluster);
    const members = cluster?.get("spec.etcdClusters").children[0]?.get("etcdMembers").children.length || groups.length;
    const empty = groups.filter((group) => emptyingField(group, cloud)).length;
    if ((members - empty) * 2 > members) return;
    const cause = empty >= members ? "no control-plane machine is left" : "etcd loses its majority";
    report({
      at: now.get(path),
      message: `The API goes down with the next update, since ${cause}. Keep one machine in this group, unless you mean to stop the cluster.`,
      change: [sizesOf(old), sizesOf(now)],
      fixes: [manualFix("Revert the sizes", ...undo(field("spec.minSize"), field("spec.maxSize")))],
    });
  },
});
