import { asValue, derivedFrom, hasUnknownBranch, placeholderFor, TextBuilder, TracedText } from "../traced";
import { formatFloat } from "./format-float";
import { type GoValue, hasUnknownKeys, sortedEntries, stringValue } from "./values";

type Leaf = (value: GoValue) => TracedText | string;

/** A list, map or struct as Go prints it, with `leaf` for its keys and scalars. Undefined for other values. */
export function formatCollection(value: GoValue, leaf: Leaf): TracedText | undefined {
  const joined = (open: string, parts: Array<TracedText | string>, close: string): TracedText => {
    const mark = (text: string): TracedText => TracedText.of(text, derivedFrom(value.trace));
    const builder = new TextBuilder().add(mark(open));
    parts.forEach((part, index) => builder.add(index > 0 ? " " : "").add(part));
    return builder.add(mark(close)).build();
  };
  const inner = (item: GoValue): TracedText | string => formatCollection(item, leaf) ?? leaf(item);
  const rest = (isOpen: boolean | undefined): string[] => (isOpen ? [placeholderFor("more entries")] : []);
  if (value.kind === "list") return joined("[", [...value.items.map(inner), ...rest(value.open)], "]");
  if (value.kind === "object" && value.printed === undefined) {
    return joined("{", Object.values(value.fields).map(inner), "}");
  }
  if (value.kind !== "map") return undefined;
  const pairs = sortedEntries(value).map(([key, entry]) =>
    TracedText.concat([leaf(stringValue(key, entry.keyTrace)), ":", inner(entry.value)]),
  );
  return joined("map[", [...pairs, ...rest(hasUnknownKeys(value))], "]");
}

/** A value as Go's `%v` prints it. */
export function format(value: GoValue): TracedText {
  const whole = (text: string): TracedText => TracedText.of(text, asValue(value.trace));
  switch (value.kind) {
    case "string":
      return value.text;
    case "unknown":
      return whole(value.text);
    case "nil":
      return whole("<nil>");
    case "bool":
    case "int":
      return whole(String(value.value));
    case "float":
      return whole(formatFloat(value.value));
    default:
      return formatCollection(value, format) ?? whole(value.kind === "object" ? (value.printed ?? "") : "");
  }
}

/** As sprig makes a string of anything. */
export function stringify(value: GoValue): TracedText {
  if (value.kind !== "list" || value.type !== "[]uint8") return format(value);
  const bytes = value.items.map((item) => (item.kind === "int" ? Number(item.value) : 0));
  return TracedText.of(Buffer.from(bytes).toString(), value.trace);
}

const UNPRINTABLE = /["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu;
const NOT_ASCII = /["\\]|[^ -~]/gu;

function escapeOf(char: string): string {
  const short = 'abfnrtv"\\'['\x07\b\f\n\r\t\v"\\'.indexOf(char)];
  const code = char.codePointAt(0) as number;
  const [letter, digits] = code < 0x80 ? ["x", 2] : code <= 0xffff ? ["u", 4] : ["U", 8];
  return `\\${short ?? letter + code.toString(16).padStart(digits, "0")}`;
}

/** A string as Go's `%q` prints it. */
export const goQuoted = (text: string, isAscii = false): string =>
  `"${text.replaceAll(isAscii ? NOT_ASCII : UNPRINTABLE, escapeOf)}"`;

/** A value in quotes still stands for the value as a whole. */
export function inQuotes(value: GoValue, quote: (text: string) => string): TracedText {
  const content = stringify(value);
  const { text, segments } = content;
  const printed = quote(hasUnknownBranch(text) ? placeholderFor(text) : text);
  if (segments.length > 1 && !value.trace && printed.slice(1, -1) === text) {
    return TracedText.concat([printed.slice(0, 1), content, printed.slice(-1)]);
  }
  return TracedText.of(printed, asValue(value.trace ?? content.originAt({ start: 0, end: text.length })));
}
