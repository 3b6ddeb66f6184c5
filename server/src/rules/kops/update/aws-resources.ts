import {
  type Context,
  cloudOf,
  defineRule,
  dnsModeOf,
  kops,
  listed,
  type Manifest,
  manualFix,
  quote,
  remove,
  roleOf,
  textOr,
} from "../../api";
import { checkTable } from "../../constraints/check-table";
import { repeats } from "../../constraints/value-checks";
import { alsoAt, itemsOf, subnetsOf, subnetTypeOf } from "../validation/lookup";
import { groupsOf, STOPS } from "./support";

const SUBNETS_FOR = new Map([
  ["Public", ["Public", "Utility"]],
  ["Internal", ["Private", "DualStack"]],
]);

/** kOps names a firewall rule after its range, and names every prefix list as if it were 0.0.0.0/0. */
function checkPrefixLists(cluster: Manifest, { report }: Context): void {
  for (const list of ["spec.sshAccess", "spec.kubernetesApiAccess"]) {
    const entries = itemsOf(cluster.get(list)).filter(({ string }) => /^pl-|^0\.0\.0\.0\/0$/.test(string ?? ""));
    for (const { repeat, first } of repeats(entries, () => list)) {
      if (repeat.string === first.string) continue;
      report({
        at: repeat,
        message: `${STOPS} it gives the firewall rules for ${quote(repeat.string)} and ${quote(first.string)} one name. Keep one of the two.`,
        related: alsoAt(first, "The other entry."),
        releases: { since: "1.23" },
      });
    }
  }
}

function checkBastionSubnets(cluster: Manifest, { report }: Context): void {
  const [type, all] = [cluster.get("spec.topology.bastion.loadBalancer.type"), cluster.get("spec.subnets")];
  const wanted = SUBNETS_FOR.get(textOr(type, "Public") ?? "");
  if (!wanted) return;
  const subnets = subnetsOf(cluster);
  const suitable = subnets.filter((subnet) => wanted.includes(subnetTypeOf(subnet) ?? ""));
  if (suitable.length === 0 && subnets.length > 0 && all.isComplete && subnets.every(subnetTypeOf)) {
    report({
      at: type.isSet ? type : all,
      message: `${STOPS} the bastion's load balancer has no ${listed(wanted)} subnet to stand in. Add one, or change ${type.fullName}.`,
    });
  }
  for (const at of itemsOf(cluster.get("spec.sshAccess"))) {
    const same = suitable.map((subnet) => subnet.get("cidr")).find(({ string }) => string && string === at.string);
    if (!same) continue;
    report({
      at,
      message: `${STOPS} it already admits ${quote(at.string)}, as a subnet of the bastion's load balancer. Remove this entry.`,
      related: alsoAt(same, "The subnet."),
      fixes: [manualFix("Remove this entry", remove(at))],
      releases: { since: "1.26" },
    });
  }
}

function checkBastionName(cluster: Manifest, { report }: Context): void {
  const at = cluster.get("spec.topology.bastion.bastionPublicName");
  const hasApiRecord =
    cluster.get("spec.api.loadBalancer").isSet && ["Public", "Private"].includes(dnsModeOf(cluster) ?? "");
  const apiName = textOr(cluster.get("spec.masterPublicName"), `api.${cluster.name}`);
  if (!at.string || !hasApiRecord || at.string !== apiName) return;
  report({ at, message: `${STOPS} ${quote(apiName)} is the API's own DNS name. Give the bastion another.` });
}

function checkCluster(cluster: Manifest, context: Context): void {
  if (cluster.kind !== "Cluster" || cloudOf(cluster) !== "aws") return;
  checkPrefixLists(cluster, context);
  if (!groupsOf(cluster, context).some((group) => roleOf(group) === "Bastion")) return;
  checkBastionSubnets(cluster, context);
  checkBastionName(cluster, context);
}

export const awsResources = defineRule({
  id: "kops/aws-resources",
  severity: "error",
  summary: "kOps cannot build a firewall rule, route, load balancer or DNS record on AWS.",
  why: "These settings pass validation, and fail when kOps builds its model of the cloud or applies it. Each resource in that model needs a name of its own, so a repeated entry stops every update.",
  link: "https://kops.sigs.k8s.io/cluster_spec/#sshaccess",
  example: { versions: "kops=1.36", bad: "spec.sshAccess: [pl-0a1b, pl-2c3d]", good: "spec.sshAccess: [pl-0a1b]" },
  appliesTo: kops("Cluster", "InstanceGroup"),
  check: checkTable("kops/aws-resources", checkCluster),
});
