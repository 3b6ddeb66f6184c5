import { type Context, holds, listed, parseCidr, parseIp, type Value } from "../../api";
import { REFUSED } from "./objects";

/** The ranges in effect for a field. `texts` is undefined where they cannot be known. */
export interface Ranges {
  at: Value;
  texts: string[] | undefined;
}

export function rangesAt(at: Value, fallback: string | undefined): Ranges {
  if (!at.isCertain) return { at, texts: undefined };
  const texts = at.string ? [at.string] : at.children.map(({ string }) => string ?? "");
  if (texts.length === 0) return { at, texts: fallback === undefined ? undefined : [fallback] };
  return { at, texts: texts.every(parseCidr) ? texts : undefined };
}

/** Of a range, the webhook looks only at the address before the slash. */
export function isOutside(text: string | undefined, { texts }: Ranges): boolean {
  const address = parseIp(text) ?? parseCidr(text)?.address;
  const ranges = texts?.flatMap((range) => parseCidr(range) ?? []);
  return address !== undefined && ranges !== undefined && !ranges.some((range) => holds(range, address));
}

export const named = ({ at, texts = [] }: Ranges): string =>
  `${listed(texts, "and")}${at.isSet ? "" : " (the default)"}`;

export function reportDefaultSubnet(range: string, at: Value, network: Ranges, { report }: Context): void {
  const message = `${REFUSED}: a subnet whose range is left out gets ${range}, outside the virtual network. List each subnet, with a range inside ${named(network)}.`;
  report({ at, check: "default-subnet-outside", message });
}

export function checkSubnet(subnet: Ranges, network: Ranges, context: Context): void {
  const written = subnet.at.string ? [subnet.at] : subnet.at.children;
  for (const at of written.filter(({ string }) => isOutside(string, network))) {
    const message = `${REFUSED}: ${at.string} lies outside the virtual network, ${named(network)}. Move the subnet, or widen the network.`;
    context.report({ at, check: "subnet-outside", message });
  }
  const fallback = written.length === 0 ? subnet.texts?.[0] : undefined;
  if (!fallback || !isOutside(fallback, network)) return;
  reportDefaultSubnet(fallback, subnet.at.parent?.isSet ? subnet.at : network.at, network, context);
}

export function checkAddresses(addresses: Value[], subnet: Ranges, { report }: Context): void {
  for (const at of addresses.filter(({ string }) => parseIp(string) && isOutside(string, subnet))) {
    const message = `${REFUSED}: ${at.string} lies outside its subnet. Choose an address in ${named(subnet)}.`;
    report({ at, check: "address-outside", message });
  }
}
