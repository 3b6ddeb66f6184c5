// The values that kOps works with once it has filled in its defaults. Undefined always means "cannot be known".
import { type Cidr, formatCidr, networkOf, offsetAddress, parseCidr } from "../../base/addresses";
import { atLeast, type Minor } from "../../base/minors";
import { kopsCloud } from "../../catalog/kops-clouds";
import { memoizeText } from "../../syntax/text";
import type { Value } from "../../syntax/value";
import type { Manifest } from "../../workspace/index/manifest";
import { cloudOf } from "./cloud";

/** An address range, and the field that gives it. That field is unset where the range is a default. */
export interface AddressRange {
  cidr: Cidr;
  text: string;
  at: Value;
  isDefault: boolean;
}

export type Role = "ControlPlane" | "Node" | "Bastion" | "APIServer";

export const NETWORK_PLUGINS = [
  "amazonvpc",
  "calico",
  "canal",
  "cilium",
  "classic",
  "cni",
  "external",
  "flannel",
  "gce",
  "kindnet",
  "kopeio",
  "kubenet",
  "kuberouter",
  "lyftvpc",
  "romana",
  "weave",
];

/** To kOps an empty string is as good as none. */
export const isUnset = (value: Value): boolean => value.isAbsent || value.string === "";

/** A string field, or its default where it is unset. */
export const textOr = (value: Value, fallback: string | undefined): string | undefined =>
  isUnset(value) ? fallback : value.string;

const cidrIn = memoizeText(parseCidr);

export function rangeAt(at: Value, fallback?: string): AddressRange | undefined {
  const text = textOr(at, fallback);
  const cidr = text && cidrIn(text);
  return cidr && text ? { cidr, text, at, isDefault: isUnset(at) } : undefined;
}

/** The plugins that are certainly selected, by their v1alpha2 names. */
export const networkPluginsOf = (cluster: Manifest): string[] =>
  NETWORK_PLUGINS.filter((plugin) => cluster.get(["spec", "networking", plugin]).isSet);

/** Undefined also where there is none, or more than one. */
export function networkPluginOf(cluster: Manifest): string | undefined {
  const [only, ...others] = networkPluginsOf(cluster);
  return others.length === 0 ? only : undefined;
}

/** Whether pods take their addresses from the cloud's own network. */
export function podsUseCloudNetwork(cluster: Manifest): boolean | undefined {
  const [amazon, ipam] = [cluster.get("spec.networking.amazonvpc"), cluster.get("spec.networking.cilium.ipam")];
  if (amazon.isSet || ipam.string === "eni") return true;
  return amazon.isUnknown || ipam.isUnknown ? undefined : false;
}

/** `networkCIDR`. That of an existing network is looked up in the cloud. */
export function networkRangeOf(cluster: Manifest): AddressRange | undefined {
  const fallback = isUnset(cluster.get("spec.networkID")) ? kopsCloud(cloudOf(cluster)).defaultNetwork : undefined;
  return rangeAt(cluster.get("spec.networkCIDR"), fallback);
}

/** `networkCIDR` and `additionalNetworkCIDRs`. `complete` is false where there may be others. */
export function networkRangesOf(cluster: Manifest): { ranges: AddressRange[]; complete: boolean } {
  const { values, complete } = cluster.root.all("spec.additionalNetworkCIDRs[]");
  const ranges = [
    networkRangeOf(cluster),
    ...values.map((value) => (value.isConditional ? undefined : rangeAt(value))),
  ];
  return { ranges: ranges.filter((range) => range !== undefined), complete: complete && ranges.every(Boolean) };
}

/** With alias IPs on GCE, kOps picks all ranges itself, by what is free in the project, unless all are written. */
function mayReassignRanges(cluster: Manifest): boolean {
  if (cluster.get("spec.networking.gce").isAbsent && cluster.get("spec.networking.kindnet").isAbsent) return false;
  const ranges = ["spec.podCIDR", "spec.serviceClusterIPRange", "spec.subnets[0].cidr"];
  return (cloudOf(cluster) ?? "gce") === "gce" && ranges.some((path) => !cluster.get(path).string);
}

export function nonMasqueradeRangeOf(cluster: Manifest): AddressRange | undefined {
  if (mayReassignRanges(cluster)) return undefined;
  const at = cluster.get("spec.nonMasqueradeCIDR");
  const amazon = cluster.get("spec.networking.amazonvpc");
  if (amazon.isAbsent || at.string === "::/0" || cluster.get("spec.networkCIDR").string) {
    return rangeAt(at, "100.64.0.0/10");
  }
  const network = amazon.isSet ? networkRangeOf(cluster) : undefined;
  return network && { ...network, at };
}

export function isIpv6(cluster: Manifest): boolean | undefined {
  return textOr(cluster.get("spec.nonMasqueradeCIDR"), "")?.includes(":");
}

function upperHalfOf({ cidr }: AddressRange): string | undefined {
  if (cidr.isIpv6 || cidr.prefix >= 32) return undefined;
  const address = offsetAddress(networkOf(cidr).address, 2n ** BigInt(31 - cidr.prefix));
  return formatCidr({ ...cidr, address, prefix: cidr.prefix + 1 });
}

/** `podCIDR`. An IPv6 cluster has none by default. */
export function podRangeOf(cluster: Manifest): AddressRange | undefined {
  if (mayReassignRanges(cluster)) return undefined;
  const whole = nonMasqueradeRangeOf(cluster);
  return rangeAt(cluster.get("spec.podCIDR"), whole && upperHalfOf(whole));
}

/** Up to kOps 1.27 the default lay at the start of `nonMasqueradeCIDR`. */
function defaultServiceRange(cluster: Manifest, release: Minor): string | undefined {
  const ipv6 = isIpv6(cluster);
  if (ipv6 !== false) return ipv6 && "fd00:5e4f:ce::/108";
  if (atLeast(release, "1.28")) return "100.64.0.0/13";
  const whole = nonMasqueradeRangeOf(cluster)?.cidr;
  return whole && formatCidr({ ...networkOf(whole), prefix: Math.max(whole.prefix + 3, 12) });
}

/** `serviceClusterIPRange`. */
export function serviceRangeOf(cluster: Manifest, release: Minor): AddressRange | undefined {
  if (mayReassignRanges(cluster)) return undefined;
  return rangeAt(cluster.get("spec.serviceClusterIPRange"), defaultServiceRange(cluster, release));
}

/** Where the DNS service is unless `kubeDNS.serverIP` moves it. */
export function defaultDnsAddressOf(cluster: Manifest, release: Minor): string | undefined {
  const services = serviceRangeOf(cluster, release);
  return services && offsetAddress(networkOf(services.cidr).address, 10n).toString();
}

/** `Public`, `Private` or `None`. */
export const dnsTypeOf = (cluster: Manifest): string | undefined =>
  textOr(cluster.get("spec.topology.dns.type"), "Public");

export function usesGossip(cluster: Manifest): boolean | undefined {
  const type = dnsTypeOf(cluster);
  const isLocal = cluster.get("metadata.name").string?.replace(/\.$/, "").endsWith(".k8s.local");
  if (type === "None" || isLocal === false) return false;
  return type === undefined ? undefined : isLocal;
}

/** A property of a written `api.loadBalancer`. */
function loadBalancerSetting(cluster: Manifest, key: string, fallback: string | undefined): string | undefined {
  const balancer = cluster.get("spec.api.loadBalancer");
  return balancer.isSet ? textOr(balancer.get(key), fallback) : undefined;
}

export const loadBalancerClassOf = (cluster: Manifest): string | undefined =>
  loadBalancerSetting(cluster, "class", cloudOf(cluster) === "aws" ? "Classic" : undefined);

export const loadBalancerTypeOf = (cluster: Manifest): string | undefined =>
  loadBalancerSetting(cluster, "type", "Public");

export const isKubeProxyOn = (cluster: Manifest): boolean | undefined => cluster.get("spec.kubeProxy.enabled").or(true);

/** `Master` is given as `ControlPlane`. */
export function roleOf(group: Manifest): Role | undefined {
  const role = group.get("spec.role").string;
  return (["ControlPlane", "Node", "Bastion", "APIServer"] as const).find(
    (known) => known === (role === "Master" ? "ControlPlane" : role),
  );
}

/** Each size has its default whatever the other is. A Karpenter group has none. */
export function sizesOf(group: Manifest): { min: number | undefined; max: number | undefined } {
  const role = roleOf(group);
  const hasDefault = role && (textOr(group.get("spec.manager"), "CloudGroup") ?? "Karpenter") !== "Karpenter";
  const sizeAt = (value: Value): number | undefined =>
    hasDefault ? value.or(role === "ControlPlane" || role === "Bastion" ? 1 : 2) : value.number;
  return { min: sizeAt(group.get("spec.minSize")), max: sizeAt(group.get("spec.maxSize")) };
}

export const networkTextOf = (range: AddressRange | undefined): string | undefined =>
  range && formatCidr(networkOf(range.cidr));

export const describeAddresses = ({ at, text, isDefault }: AddressRange): string =>
  `${isDefault ? "the default " : ""}${at.name} ${text}`;

/** The DNS type, or `Gossip`. */
export function dnsModeOf(cluster: Manifest): string | undefined {
  const gossip = usesGossip(cluster);
  if (gossip !== false) return gossip && "Gossip";
  return ["Public", "Private", "None"].find((known) => known === dnsTypeOf(cluster));
}

export const isEverywhere = ({ string }: Value): boolean => string === "0.0.0.0/0" || string === "::/0";
