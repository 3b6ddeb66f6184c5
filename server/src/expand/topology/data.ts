// Small tools for building and changing the objects of a topology.

import type { Path } from "../../syntax/path";
import type { Value } from "../../syntax/value";
import { manifestOf } from "../../workspace/index/manifest";
import {
  fromPlain,
  isNull,
  NOWHERE,
  type Origin,
  passedThrough,
  type Trace,
  type Traced,
  type TracedMap,
  tracedAt,
  tracedMap,
} from "../traced";
import { tracedObject } from "../traced-object";

/** For what a controller or the API server writes. It is in no file, so a finding about it is not shown. */
export const GENERATED: Trace = { origin: { path: "", start: 0, end: 0 }, relation: "derived", via: NOWHERE };

export const generated = (data: unknown): Traced => fromPlain(data, GENERATED);

/** What is written at a place of an input. Undefined where that is nothing or null. */
export function tracedOf(value: Value): Traced | undefined {
  const traced = tracedAt(tracedObject(manifestOf(value)), value.path);
  return isNull(traced) ? undefined : traced;
}

export const isEmpty = (traced: Traced): boolean =>
  traced.kind === "scalar"
    ? traced.value === null || traced.value === ""
    : traced.kind !== "unknown" &&
      !traced.open &&
      (traced.kind === "list" ? traced.items.length : traced.entries.size) === 0;

/** A generated map of the fields that are not empty. */
export function mapOf(fields: Record<string, Traced | string | undefined>): TracedMap {
  const map = tracedMap([], GENERATED);
  for (const [key, field] of Object.entries(fields)) {
    const value = typeof field === "string" ? generated(field) : field;
    if (value && !isEmpty(value)) map.entries.set(key, { value, keyTrace: GENERATED });
  }
  return map;
}

/** The entries of all the maps. The last one to have a key wins. */
export function merged(...maps: Array<Traced | undefined>): TracedMap {
  const entries = maps.flatMap((map) => (map?.kind === "map" ? [...map.entries] : []));
  const open = maps.some((map) => map && (map.kind === "map" ? map.open : !isEmpty(map)));
  return { ...tracedMap(entries, GENERATED), open: open || undefined };
}

/** Writes a value, and the maps that lead to it. Nothing can be written under an unknown. */
export function setAt(holder: Traced, [step, ...rest]: Path, value: Traced): void {
  if (holder.kind !== "map") return;
  const key = String(step);
  const entry = holder.entries.get(key);
  const keyTrace = entry?.keyTrace ?? GENERATED;
  if (rest.length === 0) holder.entries.set(key, { value, keyTrace });
  else {
    const child = entry && !isNull(entry.value) ? entry.value : { ...mapOf({}), open: holder.open };
    holder.entries.set(key, { value: child, keyTrace });
    setAt(child, rest, value);
  }
}

/** A copy whose scalars and unknowns have been put through a function. */
export function mapLeaves(traced: Traced, change: (leaf: Traced) => Traced): Traced {
  if (traced.kind === "list") return { ...traced, items: traced.items.map((item) => mapLeaves(item, change)) };
  if (traced.kind !== "map") return change(traced);
  const entries = new Map(traced.entries);
  for (const [key, entry] of entries) entries.set(key, { ...entry, value: mapLeaves(entry.value, change) });
  return { ...traced, entries };
}

/** A copy that has passed through one more place. */
export const through = (traced: Traced, place: Origin | undefined): Traced =>
  mapLeaves(traced, (leaf) => (leaf.trace && place ? { ...leaf, trace: passedThrough(leaf.trace, place) } : leaf));
