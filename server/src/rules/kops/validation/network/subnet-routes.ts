import {
  type Context,
  cloudOf,
  defineRule,
  describeAddresses,
  formatCidr,
  holds,
  isUnset,
  kops,
  type Manifest,
  networkRangesOf,
  parseCidr,
  quote,
  textOr,
  type Value,
} from "../../../api";
import { checkTable } from "../../../constraints/check-table";
import { alsoAt, firstDissent, subnetsOf, subnetTypeOf } from "../lookup";

function checkRoutes(cluster: Manifest, { report }: Context): void {
  const routes = cluster.root.each("spec.subnets[].additionalRoutes[]");
  if (routes.length === 0 || cloudOf(cluster) !== "aws") return;
  const { ranges } = networkRangesOf(cluster);
  for (const route of routes) {
    const at = route.get("cidr");
    const cidr = parseCidr(at.string);
    const network = cidr && ranges.find((range) => holds(range.cidr, cidr.address));
    if (!network) continue;
    if (formatCidr(network.cidr) === at.string) {
      report({
        at,
        message: `Every subnet has a route to ${describeAddresses(network)} already.`,
        releases: { since: "1.24" },
      });
    } else if (route.get("target").string?.startsWith("pcx-")) {
      const message = `A peering connection cannot take traffic for ${at.string}, which starts inside ${describeAddresses(network)}.`;
      report({ at, message, releases: { since: "1.27" } });
    }
  }
}

const needsGateway = (subnet: Value): boolean =>
  ["Private", "DualStack"].includes(subnet.get("type").string ?? "") &&
  isUnset(subnet.get("id")) &&
  subnet.get("egress").string !== "External";

function checkGatewayOf(zone: string, subnets: Value[], { report }: Context): void {
  const served = subnets.filter(needsGateway);
  const [first] = served;
  if (!first) return;
  const [utility, another] = subnets.filter((subnet) => subnet.get("type").string === "Utility");
  if (!utility) {
    const message = `Zone ${quote(zone)} needs a Utility subnet for this subnet's NAT gateway. Add one, or set egress to External.`;
    report({ at: first.get("zone"), message });
  } else if (another) {
    const message = `Zone ${quote(zone)} has a second Utility subnet, so kOps cannot tell where its NAT gateway goes.`;
    report({ at: another.get("zone"), message, related: alsoAt(utility, "The first one.") });
  }
  const egresses = firstDissent(
    served.map((subnet) => subnet.get("egress")),
    (egress) => textOr(egress, ""),
  );
  if (!egresses) return;
  report({
    at: egresses.dissent,
    message: `The private subnets of zone ${quote(zone)} share a route table, so they must have the same egress.`,
    related: alsoAt(egresses.first, "The other subnet's egress."),
  });
}

function checkGateways(cluster: Manifest, context: Context): void {
  if (cloudOf(cluster) !== "aws" || !cluster.get("spec.subnets").isCertain) return;
  const subnets = subnetsOf(cluster);
  // A subnet with a faulty type or zone may be the one that seems to be missing, and has a finding of its own.
  const isSound = (subnet: Value): boolean =>
    subnetTypeOf(subnet) !== undefined &&
    subnet.get("zone").string?.slice(0, -1) === subnets[0]?.get("zone").string?.slice(0, -1);
  if (!subnets.every(isSound)) return;
  for (const zone of new Set(subnets.flatMap((subnet) => subnet.get("zone").string ?? []))) {
    checkGatewayOf(
      zone,
      subnets.filter((subnet) => subnet.get("zone").string === zone),
      context,
    );
  }
}

export const subnetRoutes = defineRule({
  id: "kops/subnet-routes",
  severity: "error",
  summary: "kOps cannot build a subnet's way out, or one of its additional routes.",
  why: "On AWS, the private subnets of a zone share one route table and one NAT gateway, which sits in that zone's Utility subnet. Some of these faults pass validation and stop the update only when kOps builds its model of the cloud.",
  link: "https://kops.sigs.k8s.io/cluster_spec/#egress",
  example: {
    bad: "spec.subnets: [{type: Private, zone: eu-west-1a}]",
    good: "spec.subnets[1]: {type: Utility, zone: eu-west-1a}",
  },
  appliesTo: kops("Cluster"),
  check: checkTable("kops/subnet-routes", checkRoutes, checkGateways),
});
