import { defineRule, type Example, holds, ofProject, parseCidr, parseIp } from "../../api";
import { specOf } from "../spec";

type Address = NonNullable<ReturnType<typeof parseIp>>;

const isInOrder = (low: Address, high: Address): boolean =>
  low.kind() === high.kind() && Buffer.compare(Buffer.from(low.toByteArray()), Buffer.from(high.toByteArray())) <= 0;

/** Whether an entry of a pool holds an address. Undefined where it is no address, CIDR or `FIRST-LAST`. */
function entryHolds(entry: string, address: Address): boolean | undefined {
  const cidr = parseCidr(entry);
  if (cidr) return holds(cidr, address);
  const ends = entry.split("-").map((end) => parseIp(end));
  const [first, last] = [ends[0], ends.at(-1)];
  if (!first || !last || ends.length > 2 || !isInOrder(first, last)) return undefined;
  return isInOrder(first, address) && isInOrder(address, last);
}

const example = (addresses: string): Example => ({
  kind: "ProxmoxCluster",
  bad: `spec.controlPlaneEndpoint: {host: 10.0.0.10, port: 6443}\nspec.ipv4Config.addresses: [${addresses}]`,
  good: "spec.ipv4Config.addresses: [10.0.0.11-10.0.0.20]",
});

export const addressPool = defineRule({
  id: "proxmox/address-pool",
  severity: "error",
  summary: "The addresses for machines cannot be read, or include that of the API endpoint.",
  why: "A machine could be given the address of the endpoint, so the provider refuses the cluster.",
  link: "https://github.com/ionos-cloud/cluster-api-provider-proxmox/blob/main/docs/Usage.md",
  example: example("10.0.0.10-10.0.0.20"),
  checks: { "holds-endpoint": example("10.0.0.10-10.0.0.20"), "not-addresses": example("10.0.0.11-20") },
  appliesTo: ofProject("proxmox")("ProxmoxCluster", "ProxmoxClusterTemplate"),

  check(cluster, { report }) {
    const spec = specOf(cluster);
    const endpoint = parseIp(spec.get("controlPlaneEndpoint.host").string);
    if (!endpoint || spec.get("externalManagedControlPlane").or(false) !== false) return;
    for (const at of ["ipv4Config", "ipv6Config"].flatMap((pool) => spec.all(`${pool}.addresses[]`).values)) {
      const holdsEndpoint = at.string !== undefined && entryHolds(at.string, endpoint);
      if (holdsEndpoint === false) continue;
      const [check, fault] = holdsEndpoint
        ? ["holds-endpoint", "these addresses include controlPlaneEndpoint.host. Leave it out, or move the endpoint."]
        : ["not-addresses", "an entry must be an address, a CIDR or a rising range such as 10.0.0.10-10.0.0.20."];
      report({ at, check, message: `The Proxmox provider refuses this: ${fault}` });
    }
  },
});
