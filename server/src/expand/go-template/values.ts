import type { Path } from "../../syntax/path";
import { hasCertainText, hasUnknown, placeholderFor, type Trace, TracedText } from "../traced";
import type { TemplateFunction } from "./function";

interface Common {
  trace?: Trace;
  /** Go's name for its type, where that is not the usual one of its kind. */
  type?: string;
  /** What a tool lets a template call on it, as Helm does with `.Files.Get`. */
  methods?: Readonly<Record<string, TemplateFunction>>;
}

export interface NilValue extends Common {
  kind: "nil";
  /**
   * Go has two kinds of nothing. A null that is still held in a map or list has no fields, and is no map. Once it has
   * been the result of a pipeline, it passes for an empty map.
   */
  isHeld: boolean;
  /** The key of the input that was asked for, if this stands for one that is missing. */
  missingKey?: Path;
}

export interface StringValue extends Common {
  kind: "string";
  /** It may hold placeholders, and branches on unknowns. */
  text: TracedText;
  /** Written in the template itself. */
  isLiteral?: boolean;
}

export interface ListValue extends Common {
  kind: "list";
  items: GoValue[];
  /** It may have more items. */
  open?: boolean;
  /** Empty, and `null` in JSON and YAML. */
  isNil?: boolean;
}

export interface MapEntry {
  value: GoValue;
  keyTrace?: Trace;
  /** A branch on an unknown added or removed it. */
  mayBeAbsent?: boolean;
}

export interface MapValue extends Common {
  kind: "map";
  entries: Map<string, MapEntry>;
  /** It may have more entries. */
  open?: boolean;
  isNil?: boolean;
  /** The maps of the input that it is, or was copied or merged from. */
  inputs?: readonly Path[];
}

/** A Go struct. Asking for a field that it lacks is a failure. */
export interface ObjectValue extends Common {
  kind: "object";
  type: string;
  fields: Readonly<Record<string, GoValue>>;
  /** What it prints as, if it has a `String` method. */
  printed?: string;
  /** What JSON and YAML show, if not its fields. */
  data?: GoValue;
}

export interface UnknownValue extends Common {
  kind: "unknown";
  /** Its placeholder. */
  text: string;
  /** Whether it counts as true, if that much is known. */
  truth?: boolean;
}

export type GoValue =
  | NilValue
  | (Common & { kind: "bool"; value: boolean })
  | (Common & { kind: "int"; value: bigint })
  | (Common & { kind: "float"; value: number })
  | StringValue
  | ListValue
  | MapValue
  | ObjectValue
  | UnknownValue;

export const NOTHING: NilValue = { kind: "nil", isHeld: false };
export const NULL: NilValue = { kind: "nil", isHeld: true };

export const boolValue = (value: boolean, trace?: Trace): GoValue => ({ kind: "bool", value, trace });
export const intValue = (value: bigint | number, type = "int"): GoValue => ({
  kind: "int",
  value: BigInt(value),
  type,
});
export const listValue = (items: GoValue[], type?: string): ListValue => ({ kind: "list", items, type });

export function stringValue(text: string | TracedText, trace?: Trace): StringValue {
  if (typeof text === "string") return { kind: "string", text: TracedText.of(text, trace), trace };
  return { kind: "string", text, trace };
}

export function mapValue(entries: Iterable<readonly [string, GoValue]> = [], type?: string): MapValue {
  return { kind: "map", entries: new Map(Array.from(entries, ([key, value]) => [key, { value }])), type };
}

export const objectValue = (
  type: string,
  fields: Record<string, GoValue>,
  rest: Pick<ObjectValue, "methods" | "printed" | "data"> = {},
): ObjectValue => ({ kind: "object", type, fields, ...rest });

/** Unknowns with the same identity print the same. */
export const unknownValue = (identity: string, trace?: Trace, truth?: boolean): UnknownValue => ({
  kind: "unknown",
  text: placeholderFor(identity),
  trace,
  truth,
});

const USUAL_TYPES: Record<GoValue["kind"], string> = {
  nil: "<nil>",
  bool: "bool",
  int: "int",
  float: "float64",
  string: "string",
  list: "[]interface {}",
  map: "map[string]interface {}",
  object: "struct",
  unknown: "interface {}",
};

export const typeOf = (value: GoValue): string => value.type ?? USUAL_TYPES[value.kind];

/** Where a value was written. For a string that was put together, that is its most telling part. */
export const traceOf = (value: GoValue): Trace | undefined =>
  value.trace ?? (value.kind === "string" ? value.text.originAt({ start: 0, end: value.text.length }) : undefined);

/** Unknown, or a string that is partly so. */
export const isUnsure = (value: GoValue): boolean =>
  value.kind === "unknown" || (value.kind === "string" && hasUnknown(value.text.text));

export function hasUnknownKeys(map: MapValue): boolean {
  for (const { mayBeAbsent } of map.entries.values()) if (mayBeAbsent) return true;
  return map.open === true;
}

export const sortedEntries = ({ entries }: MapValue): Array<[string, MapEntry]> =>
  [...entries].sort(([a], [b]) => (a < b ? -1 : 1));

/** Whether `if` takes a value for true. Undefined if that is unknown. */
export function truthOf(value: GoValue): boolean | undefined {
  switch (value.kind) {
    case "nil":
      return false;
    case "bool":
      return value.value;
    case "int":
      return value.value !== 0n;
    case "float":
      return value.value !== 0;
    case "string":
      return hasUnknown(value.text.text) ? hasCertainText(value.text.text) || undefined : value.text.length > 0;
    case "list":
      return value.items.length > 0 || (value.open ? undefined : false);
    case "map":
      for (const { mayBeAbsent } of value.entries.values()) if (!mayBeAbsent) return true;
      return hasUnknownKeys(value) ? undefined : false;
    case "object":
      return true;
    case "unknown":
      return value.truth;
  }
}

export function areEqual(a: GoValue, b: GoValue): boolean {
  if (a.kind !== b.kind || typeOf(a) !== typeOf(b)) return false;
  switch (a.kind) {
    case "nil":
      return true;
    case "string":
      return a.text.text === (b as typeof a).text.text;
    case "list": {
      const { items, isNil } = b as typeof a;
      const isAlike = a.items.length === items.length && !a.isNil === !isNil;
      return isAlike && a.items.every((item, index) => areEqual(item, items[index] as GoValue));
    }
    case "map": {
      const { entries } = b as typeof a;
      const matches = ([key, { value }]: [string, MapEntry]): boolean =>
        entries.has(key) && areEqual(value, (entries.get(key) as MapEntry).value);
      return a.entries.size === entries.size && [...a.entries].every(matches);
    }
    case "object":
      return areEqual(mapValue(Object.entries(a.fields)), mapValue(Object.entries((b as typeof a).fields)));
    case "unknown":
      return a.text === (b as typeof a).text;
    default:
      return a.value === (b as typeof a).value;
  }
}
