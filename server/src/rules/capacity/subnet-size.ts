import {
  CLOUDS,
  type Context,
  cloudOf,
  clusterOf,
  defineRule,
  isCloud,
  isIpv6,
  isUnset,
  kops,
  listed,
  type Manifest,
  memoizeOn,
  own,
  POOL_KINDS,
  parseCidr,
  quote,
  unconditional,
  type Value,
} from "../api";
import { subnetsOf } from "../kops/validation/lookup";
import { lengthOf, runOf, sum } from "./amounts";
import { fieldsOfKind, machinesMadeBy, mostMachinesOf, nodeGroupsOf, templateOf } from "./machines";
import { kopsPodNetworkOf, variableIn } from "./pod-network";

/** The prefix lengths that a cloud takes, and how many addresses of each subnet it keeps. */
const SUBNETS: Record<string, { widest: number; narrowest: number; kept: number }> = {
  aws: { widest: 16, narrowest: 28, kept: 5 },
  azure: { widest: 2, narrowest: 29, kept: 5 },
  gce: { widest: 4, narrowest: 29, kept: 4 },
};

const AKS_MAX_PODS = 30;

/** Endless where a range is unknown or IPv6. */
function roomIn(ranges: Value[], cloud = ""): number {
  const kept = own(SUBNETS, cloud)?.kept ?? 0;
  const runs = ranges.map(({ string }) => runOf(string));
  return sum(runs.map((run) => (run ? Math.max(lengthOf(run) - kept, 0) : Number.POSITIVE_INFINITY)));
}

function checkBounds(ranges: Value[], cloud: string | undefined, { report }: Context): void {
  const bounds = own(SUBNETS, cloud ?? "");
  if (!bounds || !isCloud(cloud)) return;
  for (const at of ranges) {
    const cidr = parseCidr(at.string);
    // A subnet that is too wide lies outside its network, or repeats that one's mistake.
    const widest = at.path.includes("subnets") ? 0 : bounds.widest;
    if (!cidr || cidr.isIpv6 || (cidr.prefix >= widest && cidr.prefix <= bounds.narrowest)) continue;
    const message = `${CLOUDS[cloud]} will not create a network or subnet of /${cidr.prefix}. Use a size from /${bounds.widest} to /${bounds.narrowest}.`;
    report({ at, check: "bounds", severity: "error", message });
  }
}

function checkRoom(
  ranges: Value[],
  cloud: string | undefined,
  needed: number,
  whose: string,
  { report }: Context,
): void {
  const [at] = ranges;
  const room = roomIn(ranges, cloud);
  if (!at || needed <= room) return;
  const names =
    ranges.length > 3
      ? `these ${ranges.length} ranges`
      : listed(
          ranges.map(({ string }) => quote(string)),
          "and",
        );
  report({
    at,
    check: "machines",
    message: `Some machines or pods will get no address: ${whose} may need ${needed}, and there are ${room} in ${names}. Widen the range, or allow fewer machines.`,
  });
}

const subnetNamesOf = memoizeOn((group: Manifest): string[] => {
  const list = group.get("spec.subnets");
  return list.isCertain ? [...new Set(list.children.map(({ string = "" }) => string))].sort() : [];
});

/** Unless it is given a target, the VPC CNI fills a machine's first interface as soon as it starts. */
function fillsInterface(cluster: Manifest): boolean {
  const plugin = cluster.get("spec.networking.amazonvpc");
  const tuning = ["WARM_IP_TARGET", "MINIMUM_IP_TARGET", "WARM_ENI_TARGET", "AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG"];
  const isPlain = plugin.isSet && tuning.every((name) => variableIn(plugin.get("env"), name) === "");
  return isPlain && kopsPodNetworkOf(cluster).source === "interfaces";
}

function checkKops(cluster: Manifest, context: Context): void {
  const [cloud, subnets] = [cloudOf(cluster), subnetsOf(cluster)];
  const isNewVpc = cloud === "aws" && isUnset(cluster.get("spec.networkID"));
  const networks = isNewVpc
    ? [cluster.get("spec.networkCIDR"), ...cluster.root.each("spec.additionalNetworkCIDRs[]")]
    : [];
  const created = subnets.filter((subnet) => isUnset(subnet.get("id"))).map((subnet) => subnet.get("cidr"));
  checkBounds([...networks, ...created], cloud, context);
  if (isIpv6(cluster) !== false || subnets.length === 0) return;

  const isFilled = fillsInterface(cluster);
  const addressesOfOne = (group: Manifest): number => {
    const counts = isFilled
      ? machinesMadeBy(context.workspace, group).map(({ type }) => type?.addressesPerInterface ?? 1)
      : [];
    return counts.length > 0 ? Math.min(...counts) : 1;
  };
  const demands = new Map<string, { names: string[]; needed: number }>();
  for (const group of nodeGroupsOf(context.workspace, cluster)) {
    const names = subnetNamesOf(group);
    const needed = (demands.get(names.join())?.needed ?? 0) + mostMachinesOf(group) * addressesOfOne(group);
    if (names.length > 0) demands.set(names.join(), { names, needed });
  }
  const rangeByName = new Map(subnets.map((subnet) => [subnet.get("name").string, subnet.get("cidr")]));
  const whose = isFilled
    ? "the groups here, with what the VPC CNI takes for each node at its start,"
    : "the groups here";
  for (const { names } of demands.values()) {
    const ranges = names.flatMap((name) => rangeByName.get(name) ?? []);
    const confined = [...demands.values()].filter((other) => other.names.every((name) => names.includes(name)));
    if (ranges.length === names.length)
      checkRoom(ranges, cloud, sum(confined.map(({ needed }) => needed)), whose, context);
  }
}

/** Without an overlay, Azure's plugin takes an address for every pod that a node may have. */
function checkAks(controlPlane: Manifest, context: Context): void {
  const [spec, cluster] = [controlPlane.get("spec"), clusterOf(context.workspace, controlPlane)];
  if (!cluster || spec.get("networkPlugin").or("azure") !== "azure" || !spec.get("networkPluginMode").isAbsent) return;
  const needs = nodeGroupsOf(context.workspace, cluster).map((group) => {
    const pool = templateOf(context.workspace, group)?.get("spec");
    if (!pool?.get("subnetName").isAbsent) return 0;
    return (
      (pool.get("scaling.maxSize").number ?? mostMachinesOf(group)) * ((pool.get("maxPods").or(AKS_MAX_PODS) ?? 0) + 1)
    );
  });
  checkRoom([spec.get("virtualNetwork.subnet.cidrBlock")], "azure", sum(needs), "the nodes and their pods", context);
}

function checkProvider(manifest: Manifest, context: Context): void {
  const [{ created, subnets }, spec] = [fieldsOfKind(manifest), manifest.get("spec")];
  const applies = ({ unless }: { unless?: string }): boolean => !unless || spec.get(unless).isAbsent;
  if (created && applies(created))
    checkBounds(
      created.ranges.flatMap((path) => spec.each(path)),
      created.cloud,
      context,
    );
  if (!subnets || !applies(subnets) || !spec.all(`${subnets.at}.${subnets.ranges}`).complete) return;
  const { workerRole } = subnets;
  const holders = spec.each(subnets.at).filter((holder) => !workerRole || holder.get("role").string === workerRole);
  const ranges = holders.map((holder) => unconditional(holder.each(subnets.ranges)));
  const cluster =
    ranges.length > 0 && ranges.every(({ length }) => length > 0) && clusterOf(context.workspace, manifest);
  if (!cluster) return;
  // A machine that names its own network may lie elsewhere.
  const isHere = (group: Manifest): boolean => {
    const machine = templateOf(context.workspace, group)?.get("spec.template.spec");
    return !machine || !subnets.chosenBy || machine.get(subnets.chosenBy).isAbsent;
  };
  const groups = nodeGroupsOf(context.workspace, cluster).filter(
    (group) => (!workerRole || POOL_KINDS.includes(group.kind)) && isHere(group),
  );
  checkRoom(
    ranges.flat(),
    subnets.cloud,
    sum(groups.map(mostMachinesOf)),
    workerRole ? "the workers" : "the machines",
    context,
  );
}

const kind = "Cluster kops.k8s.io/v1alpha2";
const MACHINES = {
  kind,
  bad: "spec: {networkCIDR: 10.0.0.0/16, subnets: [{name: a, cidr: 10.0.0.0/27}]}\n---\nkind: InstanceGroup\nspec: {maxSize: 40, subnets: [a]}",
  good: "spec.subnets[0].cidr: 10.0.0.0/22",
};

export const subnetSize = defineRule({
  id: "capacity/subnet-size",
  severity: "warning",
  summary: "A subnet has fewer addresses than its groups may need, or a size that the cloud refuses.",
  why: "Groups stop growing when their subnets are full, and rolling updates stop with them. Clouds keep four or five addresses of each subnet, and their own network plugins take pods' addresses from it too.",
  link: "https://docs.aws.amazon.com/vpc/latest/userguide/subnet-sizing.html",
  example: MACHINES,
  checks: {
    machines: MACHINES,
    bounds: { kind, bad: "spec.networkCIDR: 10.0.0.0/8", good: "spec.networkCIDR: 10.0.0.0/16" },
  },
  appliesTo: (type) =>
    kops("Cluster")(type) ||
    type.kind === "AzureManagedControlPlane" ||
    Boolean(fieldsOfKind(type).subnets ?? fieldsOfKind(type).created),

  check(manifest, context) {
    if (manifest.isKops) checkKops(manifest, context);
    else (manifest.kind === "AzureManagedControlPlane" ? checkAks : checkProvider)(manifest, context);
  },
});
