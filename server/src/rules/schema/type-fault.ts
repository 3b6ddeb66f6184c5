import {
  type Facts,
  type Fix,
  fits,
  mayQuote,
  parseDuration,
  readPlain,
  SCALAR_FITS,
  type Shape,
  safeFix,
  set,
  TYPE_NAMES,
  unsafeFix,
  type Value,
  Verbatim,
} from "../api";
import { type Fault, useFix } from "../constraints/value-checks";

function describeFound(value: Value): string {
  const { node, text, scalar } = value;
  if (node?.kind !== "scalar") return node?.kind === "list" ? "this is a list" : "this is a mapping";
  if (scalar === undefined) return "this is empty";
  if (typeof scalar === "string") return node.style === "plain" ? "this is a string" : "the quotes make it a string";
  if (!mayQuote(value)) return `without quotes this is a ${typeof scalar}`;
  const readAs = typeof scalar === "boolean" ? "the boolean" : "the number";
  return text === String(scalar) ? `unquoted ${text} is a ${typeof scalar}` : `unquoted ${text} is ${readAs} ${scalar}`;
}

function scalarFixes(value: Value, text: string, { type }: Facts, items: Shape | undefined): Fix[] {
  const { node, string, key } = value;
  if (type === "string")
    return [safeFix(`Quote ${mayQuote(value) ? text : "the value"}`, set(value, new Verbatim(JSON.stringify(text))))];
  if (type === "duration") return value.number === undefined ? [] : [useFix(value, `${text}s`)];
  if (type === "list") {
    if (!node || !items || !fits(node, items.type)) return [];
    const parts = string?.split(/\s*,\s*/) ?? [];
    const asOne = safeFix("Make it a list", set(value, [value.data ?? null]));
    return parts.length > 1
      ? [unsafeFix("Split it into a list", set(value, parts)), { ...asOne, safe: false }]
      : [asOne];
  }
  const unquoted = string === undefined ? null : readPlain(string);
  const isLiteral = unquoted !== null && typeof unquoted !== "string" && SCALAR_FITS[type]?.(unquoted);
  // "010" would become 8, which is not what it says.
  if (isLiteral && !/^0\d/.test(text)) return [safeFix("Remove the quotes", set(value, unquoted))];
  const seconds = type === "integer" && String(key).endsWith("Seconds") ? parseDuration(string) : undefined;
  return seconds === undefined ? [] : [useFix(value, Math.trunc(seconds))];
}

function collectionFixes(value: Value, { type }: Facts, items: Shape | undefined): Fix[] {
  if (!value.isCertain || !value.node) return [];
  const [only, ...others] = value.children;
  if (value.node.kind === "list") {
    const isWrapped = only?.node && others.length === 0 && fits(only.node, type);
    return isWrapped ? [unsafeFix("Take it out of the list", set(value, only.data ?? null))] : [];
  }
  const isOneItem = type === "list" && only && value.children.every(({ key }) => key in (items?.fields ?? {}));
  return isOneItem ? [unsafeFix("Make it a list", set(value, [value.data ?? null]))] : [];
}

export function typeFault(value: Value, facts: Facts, items: Shape | undefined): Fault {
  const { text } = value;
  return {
    message: `${value.name} must be ${TYPE_NAMES[facts.type]}, but ${describeFound(value)}.`,
    fixes: text === undefined ? collectionFixes(value, facts, items) : scalarFixes(value, text, facts, items),
  };
}
