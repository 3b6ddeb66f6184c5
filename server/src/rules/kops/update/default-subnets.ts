import { cloudOf, defineRule, isIpv6, kops, listed, type Manifest, ofCluster, roleOf, textOr } from "../../api";
import { subnetsOf, subnetTypeOf } from "../validation/lookup";
import { STOPS } from "./support";

/** Why the subnets that a group gets by default do not serve it. */
function faultOfDefault(cluster: Manifest, isApiServer: boolean): string | undefined {
  const [cloud, ipv6] = [cloudOf(cluster), isIpv6(cluster)];
  if (!cluster.get("spec.subnets").isComplete || (isApiServer && ipv6 === undefined)) return undefined;
  const usable = subnetsOf(cluster)
    .map(subnetTypeOf)
    .filter((type) => type !== "Utility");
  if (!usable.every((type) => type !== undefined)) return undefined;
  const preferred = usable.filter((type) => type !== (isApiServer && ipv6 ? "Private" : "DualStack"));
  const taken = preferred.length > 0 ? preferred : usable;
  if (cloud === "gce" || cloud === "azure") {
    return taken.length > 1 ? `${taken.length} of them, and may have only one on this cloud` : undefined;
  }
  const types = [...new Set(taken)];
  return cloud === "aws" && types.length > 1 ? `${listed(types, "and")} ones, which cannot be mixed` : undefined;
}

const faultForApiServers = ofCluster((cluster) => faultOfDefault(cluster, true));
const faultForOthers = ofCluster((cluster) => faultOfDefault(cluster, false));

export const defaultSubnets = defineRule({
  id: "kops/default-subnets",
  severity: "error",
  summary: "A group lists no subnets, and cannot use those that it gets by default.",
  why: "A group without subnets gets all of the cluster's Public and Private ones. On AWS a group's subnets must be of one type, and on GCE and Azure it has just one.",
  link: "https://kops.sigs.k8s.io/instance_groups/",
  example: {
    versions: "kops=1.36",
    bad: "spec.subnets: [{name: a, type: Public}, {name: b, type: Private}]\n---\nkind: InstanceGroup",
    good: "kind: InstanceGroup\nspec.subnets: [b]",
  },
  appliesTo: kops("InstanceGroup"),

  check(group, { report, workspace }) {
    const [at, role] = [group.get("spec.subnets"), roleOf(group)];
    if (!at.isComplete || at.children.length > 0 || !role || role === "ControlPlane") return;
    if (textOr(group.get("spec.manager"), "CloudGroup") !== "CloudGroup") return;
    const fault = (role === "APIServer" ? faultForApiServers : faultForOthers)(workspace, group);
    if (!fault) return;
    const message = `${STOPS} without subnets this group gets ${fault}. List those that it should use.`;
    report({ at, message, releases: { since: "1.23" } });
  },
});
