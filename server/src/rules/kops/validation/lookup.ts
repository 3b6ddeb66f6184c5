import { type Manifest, memoizeOn, type Report, type Value } from "../../api";

/** The items of a list that are certainly there. */
export const itemsOf = (list: Value): Value[] => list.children.filter((item) => item.isSet && !item.isConditional);

export const subnetsOf = (cluster: Manifest): Value[] => itemsOf(cluster.get("spec.subnets"));

/** Every group of a cluster asks for these. */
const subnetsByName = memoizeOn(
  (cluster: Manifest) => new Map(subnetsOf(cluster).map((subnet) => [subnet.get("name").text, subnet])),
);

export const subnetNamed = (cluster: Manifest, name: string | undefined): Value | undefined =>
  name === undefined ? undefined : subnetsByName(cluster).get(name);

/** The first value whose text differs from that of the first one that has any. */
export function firstDissent(
  values: Value[],
  textOf = (value: Value): string | undefined => value.string || undefined,
): { dissent: Value; first: Value } | undefined {
  const [first, ...rest] = values.filter((value) => textOf(value) !== undefined);
  const dissent = first && rest.find((value) => textOf(value) !== textOf(first));
  return dissent && { dissent, first };
}

/** Points to the other side of a conflict, if that is written. */
export const alsoAt = (at: Value, message: string): Report["related"] => (at.isWritten ? [{ at, message }] : []);

/** Undefined where it is missing or misspelt. */
export const subnetTypeOf = (subnet: Value | undefined): string | undefined =>
  ["Public", "Private", "Utility", "DualStack"].find((type) => type === subnet?.get("type").string);
