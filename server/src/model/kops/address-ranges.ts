// The address ranges of a kOps cluster once its defaults are filled in. Undefined always means "cannot be known".

import { type Cidr, formatCidr, networkOf, offsetAddress, parseCidr } from "../../base/addresses";
import { atLeast, type Minor } from "../../base/minors";
import { kopsCloud } from "../../catalog/kops-clouds";
import { memoizeText } from "../../syntax/text";
import type { Value } from "../../syntax/value";
import type { Manifest } from "../../workspace/index/manifest";
import { cloudOf } from "./cloud";
import { isUnset, textOr } from "./effective";

/** An address range, and the field that gives it. That field is unset where the range is a default. */
export interface AddressRange {
  cidr: Cidr;
  text: string;
  at: Value;
  isDefault: boolean;
}

const cidrIn = memoizeText(parseCidr);

export function rangeAt(at: Value, fallback?: string): AddressRange | undefined {
  const text = textOr(at, fallback);
  const cidr = text && cidrIn(text);
  return cidr && text ? { cidr, text, at, isDefault: isUnset(at) } : undefined;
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

export const networkTextOf = (range: AddressRange | undefined): string | undefined =>
  range && formatCidr(networkOf(range.cidr));

export const describeAddresses = ({ at, text, isDefault }: AddressRange): string =>
  `${isDefault ? "the default " : ""}${at.name} ${text}`;

export const isEverywhere = ({ string }: Value): boolean => string === "0.0.0.0/0" || string === "::/0";
