import { isDeepStrictEqual } from "node:util";
import { abridged, quote } from "../../base/wording";
import { mayQuote, WITHHELD } from "../../model/secrets/policy";
import { append, type Edit, restore } from "../../syntax/edits/edit";
import type { Value } from "../../syntax/value";
import { type Fix, manualFix, type Report } from "./rule";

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

const dataIn = (value: Value): unknown => (value.isAbsent ? null : value.data);

/** Whether the written value certainly differs. Key order, quotes and comments do not count. */
export const differs = ({ now, old }: Versions): boolean =>
  now.isCertain && old.isCertain && !isDeepStrictEqual(dataIn(now), dataIn(old));

/** A value for a message: a quoted scalar, "unset", or a map or list on one line. A secret is left out. */
export function shown(value: Value): string {
  if (value.isAbsent) return "unset";
  if (!mayQuote(value)) return WITHHELD;
  return value.node?.kind === "scalar" ? quote(value.scalar ?? value.text) : abridged(JSON.stringify(value.data));
}

/** `class changes from "Classic" to "Network"`, or `passwd changes`. */
export const describeChange = ({ now, old }: Versions): string =>
  mayQuote(now) && mayQuote(old) ? `${now.name} changes from ${shown(old)} to ${shown(now)}` : `${now.name} changes`;

/** The edits that put the baseline's values back, for those of the places that have changed. */
export const undo = (...places: Versions[]): Edit[] => places.filter(differs).map(({ now, old }) => restore(now, old));

/** Puts the baseline's value back, or removes a field that the baseline lacks. */
export function revert({ now, old }: Versions): Fix {
  if (!old.isWritten) return manualFix(`Revert: remove ${now.name}`, restore(now, old));
  const wanted = old.node?.kind === "scalar" && mayQuote(old) ? ` to ${shown(old)}` : "";
  return manualFix(`Revert ${now.name}${wanted}`, restore(now, old));
}

/** Adds an item that the baseline's list had to the end of the current one. */
export const putBack = (list: Value, item: Value): Edit => append(list, item.data ?? null);

/** What every finding about one edited field has: its place, what to acknowledge, and the revert after any better fix. */
export function aboutChange(place: Versions, ...better: Fix[]): Pick<Report, "at" | "change" | "fixes"> {
  return { at: place.now, change: [dataIn(place.old), dataIn(place.now)], fixes: [...better, revert(place)] };
}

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
