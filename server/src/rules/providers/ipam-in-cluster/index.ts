import {
  type Cidr,
  type Context,
  defineRule,
  formatCidr,
  holds,
  networkOf,
  offsetAddress,
  parseCidr,
  parseIp,
  type Rule,
  type Value,
} from "../../api";

type Address = Cidr["address"];

interface Stretch {
  at: Value;
  first: Address;
  last: Address;
}

const REFUSED = "The IPAM provider refuses this";

const widthOf = (address: Address): number => address.toByteArray().length * 8;

const compare = (a: Address, b: Address): number =>
  Buffer.compare(Uint8Array.from(a.toByteArray()), Uint8Array.from(b.toByteArray()));

/** The ends of an address, a CIDR or `FIRST-LAST`. */
function endsOf(text: string): Omit<Stretch, "at"> | undefined {
  const cidr = parseCidr(text);
  if (cidr) {
    const first = networkOf(cidr).address;
    return { first, last: offsetAddress(first, 2n ** BigInt(widthOf(first) - cidr.prefix) - 1n) };
  }
  const ends = text.split("-").map(parseIp);
  const [first, last] = [ends[0], ends.at(-1)];
  const isRange = first && last && ends.length <= 2 && first.kind() === last.kind() && compare(first, last) <= 0;
  return isRange ? { first, last } : undefined;
}

function stretchesIn(list: Value, { report }: Context): Stretch[] {
  return list.children.flatMap((at) => {
    const ends = at.string === undefined ? undefined : endsOf(at.string);
    if (!ends && at.string !== undefined) {
      const message = `${REFUSED}: each of ${list.name} must be an address, a CIDR, or a rising range such as 10.0.0.10-10.0.0.20.`;
      report({ at, check: "malformed", message });
    }
    return ends ? { at, ...ends } : [];
  });
}

/** The pool's subnet is that of its lowest address. */
function checkSubnet(prefix: Value, stretches: Stretch[], { report }: Context): void {
  const [address] = stretches.map(({ first }) => first).toSorted(compare);
  if (!address || prefix.number === undefined || prefix.number < 0 || prefix.number > 128) return;
  const subnet = parseCidr(`${address.toString()}/${prefix.number}`);
  if (!subnet) return report({ at: prefix, check: "prefix", message: `${REFUSED}: an IPv4 prefix is at most 32.` });
  for (const { at } of stretches.filter(({ last }) => !holds(subnet, last))) {
    const message = `${REFUSED}: these addresses are not all in ${formatCidr(networkOf(subnet))}, the pool's subnet. Shorten the prefix, or give them a pool of their own.`;
    report({ at, check: "outside-subnet", message });
  }
}

const pool = (bad: string, good: string): { kind: string; bad: string; good: string } => ({
  kind: "InClusterIPPool",
  bad: `spec: {addresses: [10.0.0.10-10.0.0.20], prefix: 24}\n${bad}`,
  good,
});

const MALFORMED = pool("spec.excludedAddresses: [10.0.0.15-12]", "spec.excludedAddresses: [10.0.0.12-10.0.0.15]");

const addresses = defineRule({
  id: "ipam-in-cluster/addresses",
  severity: "error",
  summary: "The addresses of a pool are malformed, or are not of one subnet.",
  why: "Each address is handed out with the pool's one prefix and gateway, so the webhook refuses the pool.",
  link: "https://github.com/kubernetes-sigs/cluster-api-ipam-provider-in-cluster",
  example: MALFORMED,
  checks: {
    malformed: MALFORMED,
    "mixed-families": pool("spec.gateway: 'fd00::1'", "spec.gateway: 10.0.0.1"),
    prefix: pool("spec.prefix: 64", "spec.prefix: 24"),
    "outside-subnet": pool("spec.prefix: 28", "spec.prefix: 27"),
  },
  appliesTo: ({ schema }) => schema?.project.id === "ipam-in-cluster",

  check(manifest, context) {
    const spec = manifest.get("spec");
    const stretches = stretchesIn(spec.get("addresses"), context);
    const excluded = stretchesIn(spec.get("excludedAddresses"), context);
    const gateway = { at: spec.get("gateway"), first: parseIp(spec.get("gateway").string) };
    const family = stretches[0]?.first.kind();
    const strays = [...stretches, ...excluded, gateway].filter(
      ({ first }) => family && first && first.kind() !== family,
    );
    for (const { at } of strays) {
      const message = `${REFUSED}: a pool cannot mix IPv4 and IPv6. Make a pool for each.`;
      context.report({ at, check: "mixed-families", message });
    }
    if (strays.length === 0) checkSubnet(spec.get("prefix"), stretches, context);
  },
});

export const ipamRules: readonly Rule[] = [addresses];
