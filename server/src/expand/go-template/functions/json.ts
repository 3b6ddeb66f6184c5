import {
  asValue,
  derivedFrom,
  fromPlain,
  hasUnknownBranch,
  placeholderFor,
  readTraced,
  TextBuilder,
  type Trace,
  type Traced,
  TracedText,
  toPlain,
} from "../../traced";
import { fromTraced, toTraced } from "../convert";
import { type Call, defineFunction as define, type Functions, type TemplateFunction, withMustForms } from "../function";
import { fail } from "../problems";
import { type GoValue, isUnsure, NULL, type StringValue, traceOf } from "../values";

interface Layout {
  /** Go escapes `<`, `>` and `&` unless told not to. */
  isRaw?: boolean;
  isIndented?: boolean;
}

function printJson(root: Traced, { isRaw, isIndented }: Layout): TracedText {
  const output = new TextBuilder();
  const escaped = isRaw ? /[\u2028\u2029]/g : /[<>&\u2028\u2029]/g;
  const scalar = (text: string, trace: Trace | undefined): unknown => output.add(TracedText.of(text, asValue(trace)));
  const quoted = (text: string): string =>
    JSON.stringify(text).replaceAll(escaped, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const print = (traced: Traced, margin: string): unknown => {
    const { trace } = traced;
    if (traced.kind === "scalar") {
      const { value, digits } = traced;
      return scalar(
        digits ?? (typeof value === "string" ? quoted(value) : Object.is(value, -0) ? "-0" : String(value)),
        trace,
      );
    }
    if (traced.kind === "unknown") {
      return scalar(quoted(hasUnknownBranch(traced.text) ? placeholderFor(traced.text) : traced.text), trace);
    }
    if (traced.open) return scalar(quoted(placeholderFor(JSON.stringify(toPlain(traced)))), trace);
    const inner = margin && `${margin}  `;
    const members =
      traced.kind === "list"
        ? traced.items.map((value) => [undefined, { value, keyTrace: undefined }] as const)
        : [...traced.entries].sort(([a], [b]) => (a < b ? -1 : 1));
    output.add(TracedText.of(traced.kind === "list" ? "[" : "{", derivedFrom(trace)));
    members.forEach(([key, { value, keyTrace }], index) => {
      output.add(index > 0 ? `,${inner}` : inner);
      if (key !== undefined) output.add(TracedText.of(quoted(key), asValue(keyTrace))).add(isIndented ? ": " : ":");
      print(value, inner);
    });
    return output.add(members.length > 0 ? margin : "").add(traced.kind === "list" ? "]" : "}");
  };
  print(root, isIndented ? "\n" : "");
  return output.build();
}

const printing = (layout: Layout): TemplateFunction =>
  define(["value"], (value, { state }) => {
    state.survey(value);
    return printJson(toTraced(value), layout);
  });

/** Undefined if the text is not JSON. */
export function readJson(source: StringValue, call: Call): GoValue | undefined {
  call.state.spend(source.text.length / 8);
  let data: unknown;
  try {
    data = JSON.parse(source.text.text);
  } catch {
    return isUnsure(source) ? call.unknown() : undefined;
  }
  // JSON is YAML, whose reader gives each part its origin.
  const [traced] = source.text.segments.length > 0 ? readTraced(source.text).documents : [];
  return fromTraced(traced ?? fromPlain(data, derivedFrom(traceOf(source))));
}

export const jsonFunctions = (): Functions => ({
  ...withMustForms({
    toJson: printing({}),
    toRawJson: printing({ isRaw: true }),
    toPrettyJson: printing({ isIndented: true }),
  }),
  fromJson: define(["text"], (source, call) => readJson(source, call) ?? NULL),
  mustFromJson: define(
    ["text"],
    (source, call) => readJson(source, call) ?? fail("mustFromJson is not given JSON.", source),
  ),
});
