import { groupBy } from "../../base/groups";
import {
  cloneTraced,
  isNull,
  type Traced,
  type TracedList,
  type TracedMap,
  type TracedScalar,
  tracedMap,
  tracedScalar,
  tracedUnknown,
} from "../traced";
import { childOf, spelt } from "./data";
import type { MergeSchema } from "./openapi";
import { refusal, slipIn } from "./stops";

const DIRECTIVE = "$patch";
const DIRECTIVES = ["merge", "replace", "delete"];
const NOUNS = { map: "a mapping", list: "a list", scalar: "a single value" };

/** Which lists merge: those that a schema names, or some that we do not know, as in Kubernetes' own kinds. */
export type Lists = MergeSchema | "unknown" | undefined;

function directiveOf(patch: Traced | undefined): string {
  const written = childOf(patch, DIRECTIVE);
  if (!written || DIRECTIVES.includes(spelt(written))) return spelt(written);
  throw refusal(written.trace, "$patch must be merge, replace or delete", slipIn(written, DIRECTIVES));
}

function mergedMap(base: TracedMap | undefined, patch: TracedMap | undefined, lists: Lists): Traced | undefined {
  const directive = directiveOf(patch);
  if (directive === "delete") return undefined;
  const kept = directive === "replace" ? undefined : base;
  const result = { ...tracedMap([], (kept ?? patch)?.trace), open: kept?.open };
  for (const key of new Set([...(kept?.entries.keys() ?? []), ...(patch?.entries.keys() ?? [])])) {
    const [old, given] = [kept?.entries.get(key), patch?.entries.get(key)];
    if (key === DIRECTIVE && given) continue;
    const value = merged(old?.value, given?.value, typeof lists === "object" ? lists.field(key) : lists);
    const isShared = old?.value.kind === "map" && value?.trace === old.value.trace;
    if (value) result.entries.set(key, { value, keyTrace: (isShared ? old : (given ?? old))?.keyTrace });
  }
  return result;
}

/** The patch's items come first. */
function mergedList(base: TracedList | undefined, patch: TracedList, keys: string[], lists: Lists): Traced | undefined {
  const order = patch.items.find((item) => item.kind === "map" && item.entries.size === 1 && childOf(item, DIRECTIVE));
  const directive = directiveOf(order);
  if (directive === "delete") return undefined;
  const identityOf = (item: Traced): string =>
    keys.length === 0 ? spelt(item) : keys.map((key) => spelt(childOf(item, key))).join("\0");
  const byIdentity = (items: Traced[]): Map<string, Traced | undefined> =>
    new Map([...groupBy(items, identityOf)].map(([identity, [first]]) => [identity, first]));
  const given = byIdentity(patch.items.filter((item) => item !== order));
  const old = directive === "replace" ? [] : (base?.items ?? []);
  const known = byIdentity(old);
  const items = [...given].flatMap(([identity, item]) => {
    const before = known.get(identity);
    // kustomize ignores an item that asks to replace another.
    return before && directiveOf(item) === "replace" ? before : (merged(before, item, lists) ?? []);
  });
  // Of the other items with one key, the last is kept.
  const others = new Map(
    old.filter((item) => !given.has(identityOf(item))).map((item) => [identityOf(item) || item, item]),
  );
  return { ...patch, items: [...items, ...others.values()] };
}

/** For merged scalars, whose origins no longer tell. */
const quoting = new WeakMap<Traced, boolean>();

function isQuoted(value: Traced): boolean {
  if (value.kind !== "scalar" || !value.text || !value.trace) return quoting.get(value) ?? false;
  const { start, end } = value.trace.origin;
  return quoting.get(value) ?? (end - start > value.text.length || value.text.text.includes("\n"));
}

/** A value takes the quotes of the one that it replaces, and with them is a string. */
function mergedScalar(base: Traced | undefined, patch: TracedScalar): Traced {
  if (!base) return patch;
  const result =
    isQuoted(base) && typeof patch.value !== "string" ? tracedScalar(spelt(patch), patch.trace) : { ...patch };
  quoting.set(result, isQuoted(base));
  return result;
}

/** A strategic merge. It changes neither side, and gives undefined for what is deleted. */
export function merged(base: Traced | undefined, patch: Traced | undefined, lists: Lists): Traced | undefined {
  if (!patch) {
    if (base?.kind === "map") return mergedMap(base, undefined, undefined);
    // A key with nothing after it does not survive any patch to its object.
    return base?.kind === "scalar" && base.value === null && base.spelling === "" ? undefined : base;
  }
  if (isNull(patch)) return undefined;
  if (patch.kind === "unknown") return patch;
  if (base?.kind === "unknown" && patch.kind !== "scalar") return base;
  const old = isNull(base) || base?.kind === "unknown" ? undefined : base;
  if (old && old.kind !== patch.kind) {
    throw refusal(patch.trace, `the patch has ${NOUNS[patch.kind]} where the object has ${NOUNS[old.kind]}`);
  }
  if (patch.kind === "scalar") return mergedScalar(old, patch);
  if (patch.kind === "map") return mergedMap(old as TracedMap | undefined, patch, lists);
  if (lists === "unknown") return old ? tracedUnknown(JSON.stringify(patch.trace), patch.trace) : cloneTraced(patch);
  const keys = lists?.keys;
  return keys ? mergedList(old as TracedList | undefined, patch, keys, lists?.items) : cloneTraced(patch);
}
