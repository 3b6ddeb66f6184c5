import {
  aboutChange,
  type Context,
  clusterOf,
  compareItems,
  differs,
  fieldOf,
  kops,
  listed,
  type Manifest,
  membersOf,
  quote,
  roleOf,
} from "../../../api";
import { defineEditRule, type ObjectEdit } from "../edit-rule";

/** kOps names the subnets that it makes on AWS after their zones. */
const ZONE_IN_NAME = /(?:^|-)([a-z]{2}(?:-gov)?-[a-z]+-\d[a-z])$/;

const EFFECT = "Every update then fails, since etcd's volumes cannot leave their zone";
const REMEDY = "Add a control-plane group and etcd member in the new zone instead, and then remove the old ones.";

function zoneOfSubnet(name: string | undefined, cluster: Manifest | undefined): string | undefined {
  if (!cluster) return ZONE_IN_NAME.exec(name ?? "")?.[1];
  const subnet = cluster.get("spec.subnets").children.find((one) => name && one.get("name").string === name);
  return subnet?.get("zone").string;
}

/** Undefined if any is unknown. */
function zonesOf(group: Manifest, cluster: Manifest | undefined): string[] | undefined {
  const [stated, subnets] = [group.get("spec.zones"), group.get("spec.subnets")];
  const zones =
    stated.children.length > 0
      ? stated.children.map(({ string }) => string)
      : subnets.children.map(({ string }) => zoneOfSubnet(string, cluster));
  const isKnown = stated.isComplete && subnets.isComplete && zones.length > 0;
  return isKnown && zones.every((zone): zone is string => !!zone) ? [...new Set(zones)] : undefined;
}

function checkGroup({ now, old, field }: ObjectEdit, { report, workspace, before }: Context): void {
  if (roleOf(now) !== "ControlPlane" || roleOf(old) !== "ControlPlane") return;
  const list = [field("spec.zones"), field("spec.subnets")].find(differs);
  if (!list) return;
  const [from, to] = [zonesOf(old, clusterOf(before, old)), zonesOf(now, clusterOf(workspace, now))];
  if (!from || !to || from.some((zone) => to.includes(zone))) return;
  report({
    ...aboutChange(list),
    at: list.now.children[0] ?? list.now,
    message: `${EFFECT}, and this moves the group from ${listed(from.map(quote), "and")} to ${listed(to.map(quote), "and")}. ${REMEDY}`,
  });
}

function checkSubnets({ now, old, field }: ObjectEdit, { report, workspace, before }: Context): void {
  for (const subnet of compareItems(field("spec.subnets")).kept) {
    const zone = fieldOf(subnet, "zone");
    if (!zone.old.string || !zone.now.string || zone.old.string === zone.now.string) continue;
    const name = subnet.now.get("name").string;
    const isInIt = (group: Manifest): boolean =>
      roleOf(group) === "ControlPlane" && group.get("spec.subnets").children.some(({ string }) => string === name);
    const staying = membersOf(workspace, now, "InstanceGroup").filter(isInIt);
    const group = membersOf(before, old, "InstanceGroup").find(
      (one) => isInIt(one) && staying.some((other) => other.name === one.name),
    );
    if (!group) continue;
    report({
      ...aboutChange(zone),
      message: `${EFFECT}, and this moves group ${quote(group.name)} from ${quote(zone.old.string)} to ${quote(zone.now.string)}. ${REMEDY}`,
    });
  }
}

export const controlPlaneZoneChange = defineEditRule({
  id: "kops/control-plane-zone-change",
  severity: "warning",
  summary: "An edit moves a control-plane group, or its subnet, to another zone.",
  why: "The etcd volumes of a control-plane group lie in its zone, and a volume cannot move. kOps saves the spec, and then updates fail.",
  steps: [
    "Take an etcd backup.",
    "Add a subnet, a control-plane group and an etcd member in the new zone, and wait until the member has joined.",
    "Remove the old member and its group.",
  ],
  link: "https://kops.sigs.k8s.io/single-to-multi-master/",
  example: {
    kind: "InstanceGroup",
    before: "spec.subnets: [eu-west-1a]",
    bad: "spec: {role: Master, subnets: [eu-west-1b]}",
  },
  appliesTo: kops("Cluster", "InstanceGroup"),

  checkEdit: (edit, context) => (edit.now.kind === "Cluster" ? checkSubnets : checkGroup)(edit, context),
});
