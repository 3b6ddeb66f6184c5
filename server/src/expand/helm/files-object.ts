import { posix } from "node:path";
import { once } from "../../base/memoize";
import type { Sources } from "../../workspace/sources/sources";
import {
  defineFunction as define,
  type GoValue,
  listValue,
  type MapEntry,
  type MapValue,
  mapValue,
  stringValue,
  toTraced,
  unknownValue,
} from "../go-template";
import { printYaml, TracedText } from "../traced";
import { type ChartFile, chartFiles } from "./chart-files";
import { globMatcher } from "./glob";

const HELMS_OWN = /^(?:templates\/|(?:Chart\.yaml|Chart\.lock|values\.yaml|values\.schema\.json)$)/;

function linesOf(text: TracedText): GoValue {
  const lines = Array.from(text.text.matchAll(/([^\n]*)\n|[^\n]+/g), ({ 0: whole, 1: line = whole, index }) =>
    stringValue(text.slice(index, index + line.length)),
  );
  return listValue(lines, "[]string");
}

function objectOf(files: () => ChartFile[], sources: Sources): MapValue {
  const contentOf = ({ name, path, isLink }: ChartFile): GoValue => {
    const text = isLink ? undefined : sources.text(path);
    return text === undefined ? unknownValue(`file ${name}`) : stringValue(TracedText.ofFile(path, text));
  };
  const get = (name: string): GoValue => {
    const file = files().find((one) => one.name === name || (one.isLink && name.startsWith(`${one.name}/`)));
    return file ? contentOf(file) : stringValue("");
  };
  const byBaseName = (encode: (content: GoValue) => GoValue) => (): TracedText => {
    const entries = files().map((file) => [posix.basename(file.name), encode(contentOf(file))] as const);
    const text = printYaml(toTraced(mapValue(entries)));
    return text.slice(0, text.length - 1);
  };
  const inBase64 = (content: GoValue): GoValue =>
    content.kind === "string" ? stringValue(Buffer.from(content.text.text).toString("base64")) : content;
  // A file is read only if a template asks for it, so that an edit to any other renders nothing again.
  const lazyEntry = (file: ChartFile): MapEntry => ({
    get value(): GoValue {
      return contentOf(file);
    },
  });
  const entries = once(() => new Map(files().map((file) => [file.name, lazyEntry(file)])));
  return {
    kind: "map",
    type: "engine.files",
    get entries() {
      return entries();
    },
    methods: {
      Get: define(["string"], get),
      GetBytes: define(["string"], get),
      Lines: define(["string"], (name) => {
        const content = get(name);
        return content.kind === "string" ? linesOf(content.text) : content;
      }),
      Glob: define(["string"], (pattern, { state }) => {
        state.spend(files().length);
        const matches = globMatcher(pattern);
        const found = files().filter(({ name }) => matches(name));
        return objectOf(() => found, sources);
      }),
      AsConfig: define(
        [],
        byBaseName((content) => content),
      ),
      AsSecrets: define([], byBaseName(inBase64)),
    },
  };
}

/** `.Files`. It knows only what a listing of the chart's folder shows, so no name leads out of it. */
export const filesObject = (sources: Sources, chart: string): GoValue =>
  objectOf(
    once(() => chartFiles(sources, chart).filter(({ name }) => !HELMS_OWN.test(name))),
    sources,
  );
