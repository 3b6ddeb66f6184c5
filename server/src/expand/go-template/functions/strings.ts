import { splitAtUnknowns, TextBuilder, TracedText } from "../../traced";
import { format, goQuoted, inQuotes, stringify } from "../format";
import { type Call, defineFunction as define, type Functions, type Result, type TemplateFunction } from "../function";
import { fail } from "../problems";
import { type GoValue, isUnsure, listValue, mapValue, type StringValue, stringValue } from "../values";
import { byteLength, partOf, sliceBytes } from "./bytes";

const SPACES =
  "\t\n\v\f\r \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000";

/** Replaces every `old`, which is not empty, in the known parts of a text. */
export function replaced(source: TracedText, old: string, replacement: TracedText | string): TracedText {
  if (!source.text.includes(old)) return source;
  const output = new TextBuilder();
  let [offset, copied] = [0, 0];
  splitAtUnknowns(source.text).forEach((part, index) => {
    for (let at = index % 2 === 0 ? part.indexOf(old) : -1; at >= 0; at = part.indexOf(old, at + old.length)) {
      output.add(source.slice(copied, offset + at)).add(replacement);
      copied = offset + at + old.length;
    }
    offset += part.length;
  });
  return output.add(source.slice(copied)).build();
}

function joined(parts: TracedText[], separator: TracedText | string, { state }: Call): TracedText {
  state.spendOnText(parts.length * separator.length);
  return parts.length === 1
    ? (parts[0] as TracedText)
    : TracedText.concat(parts.flatMap((part, index) => (index > 0 ? [separator, part] : [part])));
}

/** As sprig takes any value for a list of strings. It leaves out nulls. */
export function stringsOf(value: GoValue, { state }: Call): StringValue[] {
  state.survey(value);
  const items = (value.kind === "list" ? value.items : [value]).filter(({ kind }) => kind !== "nil");
  return items.map((item) => (item.kind === "string" ? item : stringValue(stringify(item), item.trace)));
}

const isUnknownList = (value: GoValue): boolean =>
  value.kind === "unknown" || (value.kind === "list" && value.open === true);

function trimmed(value: StringValue, characters: string): TracedText {
  const { text } = value.text;
  let [start, end] = [0, text.length];
  while (start < end && characters.includes(text[start] as string)) start++;
  while (end > start && characters.includes(text[end - 1] as string)) end--;
  return partOf(value, start, end);
}

/** For a function that needs all of a string, which is its last argument. */
const sure = (value: StringValue, call: Call, compute: () => Result): Result =>
  isUnsure(value) ? call.unknown() : compute();

/** Cutting white space from a text leaves its placeholders whole. */
const trimming = (cut: (value: StringValue, what: string) => TracedText): TemplateFunction =>
  define(["string", "text"], (what, value, call) =>
    what.trim() === "" ? cut(value, what) : sure(value, call, () => cut(value, what)),
  );

function indented(width: number, { text }: StringValue, { name, state }: Call): TracedText {
  if (width < 0) fail(`${name} is given a negative width.`);
  state.spendOnText(width * text.text.split("\n").length);
  return text.indent(width);
}

function split(value: StringValue, separator: string, most = -1): GoValue[] {
  const { text } = value.text;
  const parts = separator === "" ? Array.from(text) : text.split(separator);
  if (most >= 0 && parts.length > most) parts.push(parts.splice(Math.max(most - 1, 0)).join(separator));
  let start = 0;
  return parts.slice(0, most < 0 ? undefined : most).map(({ length }) => {
    start += length + separator.length;
    return stringValue(partOf(value, start - length - separator.length, start - separator.length));
  });
}

const numbered = (parts: GoValue[]): GoValue =>
  mapValue(
    parts.map((part, index) => [`_${index}`, part]),
    "map[string]string",
  );

const eachGiven = (print: (value: GoValue) => TracedText): TemplateFunction =>
  define(["...value"], (values, call) => {
    for (const value of values) call.state.survey(value);
    return joined(values.filter(({ kind }) => kind !== "nil").map(print), " ", call);
  });

function substring(start: number, end: number, value: StringValue, call: Call): Result {
  const length = byteLength(value);
  const [from, to] = start < 0 ? [0, end] : [start, end < 0 || end > length ? length : end];
  if (to < from || to > length) fail("substr is given positions that are out of range.", value);
  return sliceBytes(value, from, to, call);
}

export const stringFunctions = (): Functions => ({
  hello: define([], () => "Hello!"),
  quote: eachGiven((value) => inQuotes(value, goQuoted)),
  squote: eachGiven((value) => inQuotes(value, (text) => `'${text}'`)),
  cat: eachGiven(format),
  toString: define(["value"], (value, call) => {
    call.state.survey(value);
    return value.kind === "string" ? value : stringValue(stringify(value), value.trace);
  }),
  toStrings: define(["value"], (value, call) =>
    isUnknownList(value) ? call.unknown() : listValue(stringsOf(value, call), "[]string"),
  ),
  join: define(["text", "value"], (separator, value, call) => {
    if (isUnknownList(value)) return call.unknown();
    const parts = stringsOf(value, call).map(({ text }) => text);
    return joined(parts, separator.text, call);
  }),
  indent: define(["int", "text"], indented),
  nindent: define(["int", "text"], (width, value, call) => TracedText.concat(["\n", indented(width, value, call)])),
  trim: define(["text"], (value) => trimmed(value, SPACES)),
  trimAll: trimming(trimmed),
  trimall: trimming(trimmed),
  trimPrefix: trimming((value, prefix) =>
    partOf(value, value.text.text.startsWith(prefix) ? prefix.length : 0, value.text.length),
  ),
  trimSuffix: trimming((value, suffix) =>
    partOf(value, 0, value.text.length - (value.text.text.endsWith(suffix) ? suffix.length : 0)),
  ),
  nospace: define(["string"], (text, call) =>
    Buffer.byteLength(text) === text.length ? text.replaceAll(/\s/g, "") : call.unknown(),
  ),
  trunc: define(["int", "text"], (count, value, call) =>
    sure(value, call, () => {
      const length = byteLength(value);
      return count < 0
        ? sliceBytes(value, Math.max(0, length + count), length, call)
        : sliceBytes(value, 0, count, call);
    }),
  ),
  substr: define(["int", "int", "text"], (start, end, value, call) =>
    sure(value, call, () => substring(start, end, value, call)),
  ),
  repeat: define(["int", "string"], (count, text, { state }) => {
    if (count < 0) fail("repeat is given a negative count.");
    state.spendOnText(count * text.length);
    return text.repeat(count);
  }),
  replace: define(["string", "text", "text"], (old, replacement, value, call) => {
    const { text } = value.text;
    call.state.spendOnText(text.split(old).length * replacement.text.length);
    if (old === "") return sure(value, call, () => ["", ...Array.from(text), ""].join(replacement.text.text));
    // The unknown parts may change too. A block of several lines is still worth keeping for its known parts.
    if (isUnsure(value) && !text.includes("\n")) return call.unknown();
    return replaced(value.text, old, replacement.text);
  }),
  contains: define(["string", "string"], (part, text) => text.includes(part)),
  hasPrefix: define(["string", "string"], (prefix, text) => text.startsWith(prefix)),
  hasSuffix: define(["string", "string"], (suffix, text) => text.endsWith(suffix)),
  plural: define(["text", "text", "int"], (one, many, count) => (count === 1 ? one : many)),
  splitList: define(["string", "text"], (separator, value, call) =>
    sure(value, call, () => listValue(split(value, separator), "[]string")),
  ),
  split: define(["string", "text"], (separator, value, call) =>
    sure(value, call, () => numbered(split(value, separator))),
  ),
  splitn: define(["string", "int", "text"], (separator, most, value, call) =>
    sure(value, call, () => numbered(split(value, separator, most))),
  ),
});
