import { splitDocuments } from "../../../syntax/split";
import { derivedFrom, fromPlain, hasUnknownBranch, printYaml, readTraced, TracedText } from "../../traced";
import { fromTraced, toTraced } from "../convert";
import { type Call, defineFunction as define, type Functions, type TemplateFunction, withMustForms } from "../function";
import { giveUp } from "../problems";
import { type GoValue, isUnsure, listValue, mapValue, NOTHING, NULL, type StringValue, traceOf } from "../values";
import { stopOnPurpose } from "./choices";
import { readJson } from "./json";
import { hasNullItem, printToml } from "./toml";

const printing = (layout?: "pretty"): TemplateFunction =>
  define(["value"], (value, { state }) => {
    state.survey(value);
    const text = printYaml(toTraced(value, layout === "pretty"), layout);
    return text.slice(0, text.length - 1);
  });

function readYaml(source: StringValue, call: Call): GoValue | undefined {
  call.state.spend(source.text.length / 8);
  // Only the first document is read, even if it is empty.
  const [lead = "", next = ""] = splitDocuments(source.text.text);
  const isPreamble = /^(?:[ \t]*(?:#.*)?\r?\n)*$/.test(lead);
  const { documents, problems } = readTraced(source.text.slice(0, lead.length + (isPreamble ? next.length : 0)));
  const [first] = documents;
  if (isUnsure(source) && (!first || first.kind === "unknown" || problems.length > 0)) return call.unknown();
  if (problems.length > 0) return problems[0]?.code === "LIMIT" ? giveUp("it reads too large a YAML text.") : undefined;
  return first ? fromTraced(first) : NULL;
}

function readToml(source: StringValue, call: Call): GoValue | undefined {
  if (isUnsure(source)) return call.unknown();
  const { parse } = require("smol-toml") as typeof import("smol-toml");
  try {
    return fromTraced(fromPlain(parse(source.text.text), derivedFrom(traceOf(source))), { wholeNumbers: "int64" });
  } catch {
    return undefined;
  }
}

/** Helm does not fail on bad input to these. It gives the error's text: under `Error` in a map, or as a list's item. */
const reading = (kind: "map" | "list", read: typeof readYaml): TemplateFunction =>
  define(["text"], (source, call) => {
    const value = read(source, call);
    if (value?.kind === kind || value?.kind === "unknown") return value;
    if (value?.kind === "nil") return { ...(kind === "map" ? mapValue() : listValue([])), isNil: read === readJson };
    return kind === "map" ? mapValue([["Error", call.unknown(true)]]) : listValue([call.unknown(true)]);
  });

/** Declares the variable in the tags of a branch on an unknown, so that they are run as such a branch again. */
const UNKNOWN_CONDITION = "{{ $unknown := now }}";

/** What Helm adds to sprig. */
export const helmFunctions = (): Functions => ({
  include: define(["string", "value"], (name, data, call) => call.include(name, data.kind === "nil" ? NOTHING : data)),
  tpl: define(["text", "value"], ({ text }, data, call) => {
    return call.evaluate(hasUnknownBranch(text.text) ? TracedText.concat([UNKNOWN_CONDITION, text]) : text, data);
  }),
  required: define(["text", "value"], (reason, value) =>
    value.kind === "nil" || (value.kind === "string" && value.text.length === 0)
      ? stopOnPurpose("a required value is not given.", reason, value)
      : value,
  ),
  lookup: define(["string", "string", "string", "string"], (_version, _kind, _namespace, _name, call) =>
    call.unknown(),
  ),
  ...withMustForms({ toYaml: printing() }),
  toYamlPretty: printing("pretty"),
  fromYaml: reading("map", readYaml),
  fromYamlArray: reading("list", readYaml),
  fromJson: reading("map", readJson),
  fromJsonArray: reading("list", readJson),
  ...withMustForms({
    toToml: define(["known"], (value, call) =>
      value.kind === "map" && !hasNullItem(value) ? printToml(value) : call.unknown(),
    ),
  }),
  fromToml: reading("map", readToml),
});
