// One field in two states, as written: what a rule about that field reports on and a revert puts back.

import { isDeepStrictEqual } from "node:util";
import type { Value } from "../../syntax/value";

/** One place in an object, and the same place in its baseline. */
export interface Versions {
  now: Value;
  old: Value;
}

/** The same field of an object, or of a list item, in both states. */
export const fieldOf = ({ now, old }: Versions, path: Parameters<Value["get"]>[0]): Versions => ({
  now: now.get(path),
  old: old.get(path),
});

export const dataIn = (value: Value): unknown => (value.isAbsent ? null : value.data);

/** Whether the written value certainly differs. Key order, quotes and comments do not count. */
export const differs = ({ now, old }: Versions): boolean =>
  now.isCertain && old.isCertain && !isDeepStrictEqual(dataIn(now), dataIn(old));

export interface ItemChanges {
  kept: Versions[];
  /** In the current list. */
  added: Value[];
  /** In the baseline's list. */
  removed: Value[];
}

/** Pairs the items of a list by a key of theirs. None counts as added or removed where a template may hide its match. */
export function compareItems({ now, old }: Versions, key = "name"): ItemChanges {
  const byKey = (list: Value): Map<string | undefined, Value> =>
    new Map(list.children.map((item) => [item.get(key).string, item]));
  const [current, earlier] = [byKey(now), byKey(old)];
  const isKnown = now.isComplete && old.isComplete && !current.has(undefined) && !earlier.has(undefined);
  const lacking = (from: typeof current, other: typeof current): Value[] =>
    isKnown ? [...from].flatMap(([name, item]) => (other.has(name) ? [] : item)) : [];
  const kept = [...current].flatMap(([name, item]) => {
    const match = name === undefined ? undefined : earlier.get(name);
    return match ? { now: item, old: match } : [];
  });
  return { kept, added: lacking(current, earlier), removed: lacking(earlier, current) };
}

/** Finds the first of some items that has the same identity as another. */
export function matchIn(items: Value[], identityOf: (item: Value) => unknown): (other: Value) => Value | undefined {
  const byIdentity = new Map(items.toReversed().map((item) => [identityOf(item), item]));
  return (other) => byIdentity.get(identityOf(other));
}
