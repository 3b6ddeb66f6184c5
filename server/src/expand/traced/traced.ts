import type { Scalar } from "../../syntax/nodes";
import type { Path } from "../../syntax/path";
import type { Trace } from "./origin";
import { TracedText } from "./text";
import { hasUnknown, placeholderFor } from "./unknown";

export interface TracedScalar {
  kind: "scalar";
  value: Scalar;
  /** The whole scalar, with its quotes. */
  trace?: Trace;
  /** A string's value, with the origins of its parts. Read it with `textOf`. */
  text?: TracedText;
  /** How a number, boolean or null was spelt, for tools that type scalars differently. */
  spelling?: string;
  /** How to print a number, where its value alone does not say, as for an integer beyond 53 bits. */
  digits?: string;
}

export interface TracedList {
  kind: "list";
  items: Traced[];
  trace?: Trace;
  /** It may have more items, which are unknown. */
  open?: boolean;
}

export interface TracedEntry {
  value: Traced;
  keyTrace?: Trace;
}

export interface TracedMap {
  kind: "map";
  entries: Map<string, TracedEntry>;
  trace?: Trace;
  /** It may have more entries, so a key that it lacks is unknown. */
  open?: boolean;
}

export interface TracedUnknown {
  kind: "unknown";
  /** What it prints as: a placeholder, or a string with placeholders in it. */
  text: string;
  trace?: Trace;
}

/** Data that knows where it was written. Parts are shared, so copy (`cloneTraced`) before changing any. */
export type Traced = TracedScalar | TracedList | TracedMap | TracedUnknown;

export type Plain = Scalar | Plain[] | { [key: string]: Plain };

export const tracedScalar = (value: Scalar, trace?: Trace): TracedScalar => ({ kind: "scalar", value, trace });

export const isNull = (traced: Traced | undefined): boolean => traced?.kind === "scalar" && traced.value === null;

export const tracedList = (items: Traced[] = [], trace?: Trace): TracedList => ({ kind: "list", items, trace });

export const tracedMap = (entries: Iterable<[string, TracedEntry]> = [], trace?: Trace): TracedMap => ({
  kind: "map",
  entries: new Map(entries),
  trace,
});

/** Unknowns with the same identity print the same. */
export const tracedUnknown = (identity: string, trace?: Trace): TracedUnknown => ({
  kind: "unknown",
  text: placeholderFor(identity),
  trace,
});

/** A string, which is unknown if any part of it is. */
export function tracedString(
  text: TracedText,
  trace = text.originAt({ start: 0, end: text.length }),
): TracedScalar | TracedUnknown {
  if (hasUnknown(text.text)) return { kind: "unknown", text: text.text, trace };
  return { kind: "scalar", value: text.text, trace, text };
}

/** A scalar as text, without quotes. For a template in a string, this maps its offsets to the file's. */
export function textOf(traced: TracedScalar | TracedUnknown): TracedText {
  if (traced.kind === "unknown") return TracedText.of(traced.text, traced.trace);
  const { text, value, trace } = traced;
  return text && text.text === value ? text : TracedText.of(String(value), trace);
}

/** What stands at a path. Below an unknown, or missing from an open collection, that is an unknown. */
export function tracedAt(root: Traced | undefined, path: Path): Traced | undefined {
  let at = root;
  for (const step of path) {
    if (!at || at.kind === "scalar") return undefined;
    if (at.kind === "unknown") at = tracedUnknown(`${at.text}.${step}`, at.trace);
    else {
      const child: Traced | undefined =
        at.kind === "map" ? at.entries.get(String(step))?.value : at.items[Number(step)];
      at = child ?? (at.open ? tracedUnknown(JSON.stringify([at.trace?.origin, step]), at.trace) : undefined);
    }
  }
  return at;
}

/** The string at a path, if a known one stands there. */
export function stringAt(root: Traced | undefined, path: Path): string | undefined {
  const at = tracedAt(root, path);
  return at?.kind === "scalar" && typeof at.value === "string" ? at.value : undefined;
}

export function isKnown(traced: Traced): boolean {
  if (traced.kind === "scalar" || traced.kind === "unknown") return traced.kind === "scalar";
  if (traced.open) return false;
  return traced.kind === "list"
    ? traced.items.every(isKnown)
    : [...traced.entries.values()].every(({ value }) => isKnown(value));
}

/** A copy whose maps, entries and lists can be changed. */
export function cloneTraced<T extends Traced>(traced: T): T {
  if (traced.kind === "list") return { ...traced, items: traced.items.map(cloneTraced) };
  if (traced.kind !== "map") return traced;
  const entries = new Map<string, TracedEntry>();
  for (const [key, { value, keyTrace }] of traced.entries) entries.set(key, { value: cloneTraced(value), keyTrace });
  return { ...traced, entries };
}

/** An unknown becomes its placeholder. */
export function toPlain(traced: Traced): Plain {
  if (traced.kind === "scalar") return traced.value;
  if (traced.kind === "unknown") return traced.text;
  if (traced.kind === "list") return traced.items.map(toPlain);
  return Object.fromEntries(Array.from(traced.entries, ([key, { value }]) => [key, toPlain(value)]));
}

/** Every key and value gets the one trace. A placeholder becomes an unknown, and an undefined entry is left out. */
export function fromPlain(data: unknown, trace?: Trace): Traced {
  if (Array.isArray(data)) {
    const items = data.map((item) => fromPlain(item, trace));
    return tracedList(items, trace);
  }
  if (typeof data === "string" && hasUnknown(data)) return { kind: "unknown", text: data, trace };
  if (typeof data !== "object" || data === null) return tracedScalar((data ?? null) as Scalar, trace);
  const map = tracedMap([], trace);
  for (const [key, value] of Object.entries(data)) {
    if (value !== undefined) map.entries.set(key, { value: fromPlain(value, trace), keyTrace: trace });
  }
  return map;
}
