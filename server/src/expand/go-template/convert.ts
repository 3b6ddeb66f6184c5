import type { Path } from "../../syntax/path";
import { isPlaceholder, type Traced, type TracedEntry, textOf, tracedString } from "../traced";
import { formatFloat } from "./format-float";
import { type GoValue, type MapEntry, mapValue, NULL, stringValue, traceOf } from "./values";

export interface Conversion {
  /** Where the data stands in the template's input, such as `["Values"]`. Without it, reads are not recorded. */
  input?: Path;
  /** Data that has been through JSON has only floats. Kubernetes objects and `--set` have integers. */
  wholeNumbers?: "float64" | "int64";
}

/** A copy for a template to read and change. */
export function fromTraced(traced: Traced, { input, wholeNumbers }: Conversion = {}): GoValue {
  const { trace } = traced;
  const child = (value: Traced, step: string | number): GoValue =>
    fromTraced(value, { input: input && [...input, step], wholeNumbers });
  switch (traced.kind) {
    case "unknown":
      return isPlaceholder(traced.text) ? traced : stringValue(textOf(traced), trace);
    case "list":
      return { kind: "list", items: traced.items.map(child), trace, open: traced.open };
    case "map": {
      const entries = new Map<string, MapEntry>();
      for (const [key, { value, keyTrace }] of traced.entries) entries.set(key, { value: child(value, key), keyTrace });
      return { kind: "map", entries, trace, open: traced.open, inputs: input && [input] };
    }
  }
  const { value } = traced;
  if (value === null) return { ...NULL, trace };
  if (typeof value === "string") return stringValue(textOf(traced), trace);
  if (typeof value === "boolean") return { kind: "bool", value, trace };
  const isInteger = wholeNumbers === "int64" && Number.isInteger(value);
  return isInteger ? { kind: "int", value: BigInt(value), type: "int64", trace } : { kind: "float", value, trace };
}

/** A value as JSON sees it. With `keepsFloats`, a large whole float prints with an exponent, as it does without JSON. */
export function toTraced(value: GoValue, keepsFloats = false): Traced {
  const { trace } = value;
  switch (value.kind) {
    case "nil":
      return { kind: "scalar", value: null, trace };
    case "int":
      return { kind: "scalar", value: Number(value.value), digits: String(value.value), trace };
    case "float":
      return { kind: "scalar", value: value.value, digits: keepsFloats ? formatFloat(value.value) : undefined, trace };
    case "bool":
      return { kind: "scalar", value: value.value, trace };
    case "string":
      return tracedString(value.text, traceOf(value));
    case "unknown":
      return value;
    case "object":
      return toTraced(value.data ?? mapValue(Object.entries(value.fields)), keepsFloats);
  }
  if (value.isNil && !keepsFloats) return { kind: "scalar", value: null, trace };
  let { open } = value;
  if (value.kind === "list") {
    return { kind: "list", items: value.items.map((item) => toTraced(item, keepsFloats)), trace, open };
  }
  const entries = new Map<string, TracedEntry>();
  for (const [key, entry] of value.entries) {
    if (entry.mayBeAbsent) open = true;
    else entries.set(key, { value: toTraced(entry.value, keepsFloats), keyTrace: entry.keyTrace });
  }
  return { kind: "map", entries, trace, open };
}
