import { derivedFrom, isNull, passedThrough, type Trace, type Traced, type TracedMap, tracedScalar } from "../traced";

/** A field of kustomize's own configuration, whose keys match in any case. Null counts as absent. */
export function field(owner: Traced | undefined, key: string): Traced | undefined {
  if (owner?.kind !== "map") return undefined;
  const lower = key.toLowerCase();
  const entry = owner.entries.get(key) ?? [...owner.entries].find(([other]) => other.toLowerCase() === lower)?.[1];
  return isNull(entry?.value) ? undefined : entry?.value;
}

export const childOf = (owner: Traced | undefined, key: string): Traced | undefined =>
  owner?.kind === "map" ? owner.entries.get(key)?.value : undefined;

/** A scalar as it is spelt, without quotes. Empty for anything else. */
export function spelt(value: Traced | undefined): string {
  if (value?.kind === "unknown") return value.text;
  if (value?.kind !== "scalar" || value.value === null) return "";
  return typeof value.value === "string" ? value.value : (value.spelling ?? String(value.value));
}

export const textIn = (owner: Traced | undefined, key: string): string => spelt(field(owner, key));

export const isSet = (owner: Traced | undefined, key: string): boolean =>
  /^(?:true|yes|on|y)$/i.test(textIn(owner, key));

export function itemsIn(owner: Traced | undefined, key: string): Traced[] {
  const list = field(owner, key);
  return list?.kind === "list" ? list.items : [];
}

export function put(map: TracedMap, key: string, value: Traced, keyTrace = derivedFrom(value.trace)): void {
  map.entries.set(key, { value, keyTrace: map.entries.get(key)?.keyTrace ?? keyTrace });
}

export const passing = (trace: Trace | undefined, place: Trace | undefined): Trace | undefined =>
  trace && place ? passedThrough(trace, place.origin) : (trace ?? place);

/** A text that an instruction has computed from a value. */
export const computed = (text: string, from: Traced | undefined, by?: Traced): Traced =>
  tracedScalar(text, derivedFrom(passing(from?.trace, by?.trace)));

/** A copy in which each scalar has been through a function. */
export function withScalars(value: Traced, change: (scalar: Extract<Traced, { kind: "scalar" }>) => Traced): Traced {
  if (value.kind === "scalar") return change(value);
  if (value.kind === "unknown") return value;
  if (value.kind === "list") return { ...value, items: value.items.map((item) => withScalars(item, change)) };
  const entries: TracedMap["entries"] = new Map();
  for (const [key, entry] of value.entries) entries.set(key, { ...entry, value: withScalars(entry.value, change) });
  return { ...value, entries };
}

export function childrenOf(value: Traced): Traced[] {
  if (value.kind === "map") return Array.from(value.entries.values(), (entry) => entry.value);
  return value.kind === "list" ? value.items : [];
}
