import type { Path } from "../../syntax/path";
import { reasonOf } from "../../syntax/yaml-errors";
import type { Sources } from "../../workspace/sources/sources";
import type { Problem } from "../expander";
import {
  readTraced,
  type Traced,
  type TracedDocuments,
  type TracedMap,
  textOf,
  tracedAt,
  tracedList,
  tracedMap,
  tracedScalar,
  tracedUnknown,
  traceTo,
} from "../traced";
import { overlaid, withEntry, withValues } from "./coalesce";
import { documentsIn } from "./data";
import type { Layer, PathInFile } from "./install";

export const dataAt = (sources: Sources, { file, document, path }: PathInFile): Traced | undefined =>
  tracedAt(documentsIn(sources, file).documents[document], path);

/** Flux, Argo CD or envsubst fills these before Helm sees them. */
export const VARIABLE = /\$\{\w+[^}\n]*\}|\$ARGOCD_/;

function withUnknownVariables(data: Traced): Traced {
  if (data.kind === "list") return { ...data, items: data.items.map(withUnknownVariables) };
  if (data.kind === "map") return withValues(data, withUnknownVariables);
  const text = data.kind === "scalar" && typeof data.value === "string" ? data.value : "";
  return VARIABLE.test(text) && !text.includes("\n") ? tracedUnknown(text, data.trace) : data;
}

/** The steps of a key such as `a.b[0].c\.d`. */
const stepsOf = (key: string): Path =>
  Array.from(key.matchAll(/\[(\d{1,4})\]|((?:\\.|[^.[\\])+)/g), ([, index, name = ""]) =>
    index === undefined ? name.replaceAll(/\\(.)/g, "$1") : Number(index),
  );

function withValueAt(holder: Traced | undefined, [step, ...rest]: Path, value: Traced): Traced {
  if (step === undefined) return value;
  if (typeof step === "string") {
    const map = holder?.kind === "map" ? holder : tracedMap([], value.trace);
    return withEntry(map, step, withValueAt(map.entries.get(step)?.value, rest, value));
  }
  const items = holder?.kind === "list" ? [...holder.items] : [];
  items[step] = withValueAt(items[step], rest, value);
  return tracedList(
    Array.from(items, (item: Traced | undefined) => item ?? tracedScalar(null)),
    holder?.trace ?? value.trace,
  );
}

/** What `--set` makes of a text. */
function typed(data: Traced): Traced {
  if (data.kind !== "scalar") return data;
  const text = String(data.value ?? "");
  if (/^\{.*\}$/.test(text)) {
    const items = text.slice(1, -1).split(",");
    return tracedList(
      items.map((item) => typed(tracedScalar(item, data.trace && { ...data.trace, relation: "derived" }))),
      data.trace,
    );
  }
  const isTyped = /^(?:true|false|null|0|-?[1-9]\d*)$/i.test(text);
  return isTyped ? tracedScalar(JSON.parse(text.toLowerCase()) as number | boolean | null, data.trace) : data;
}

/** Reads values, and notes those that Helm would refuse. */
export class ValuesReader {
  readonly problems: Problem[] = [];
  private readonly files = new Map<string, TracedMap>();

  constructor(private readonly sources: Sources) {}

  file(path: string): TracedMap {
    const values = this.files.get(path) ?? this.merged(documentsIn(this.sources, path));
    this.files.set(path, values);
    return values;
  }

  /** What a layer states as a mapping. */
  mappingOf(layer: Layer): TracedMap {
    if (layer.kind === "file") return this.file(layer.file);
    const data = layer.kind === "inline" ? dataAt(this.sources, layer.at) : undefined;
    if (!data) return tracedMap();
    const isText = data.kind === "scalar" && typeof data.value === "string";
    return this.merged(isText ? readTraced(textOf(data)) : { documents: [data], problems: [] });
  }

  stacked(layers: Layer[], hasVariables: boolean): TracedMap {
    const values = layers.reduce((lower, layer) => {
      if (layer.kind !== "set") return overlaid(lower, this.mappingOf(layer));
      const data = (layer.at && dataAt(this.sources, layer.at)) ?? tracedUnknown(`set ${layer.key}`);
      const result = withValueAt(lower, stepsOf(layer.key), layer.isString ? data : typed(data));
      return result.kind === "map" ? result : lower;
    }, tracedMap());
    return hasVariables ? withValues(values, withUnknownVariables) : values;
  }

  private merged({ documents, problems: [problem] }: TracedDocuments): TracedMap {
    const odd = documents.find((data) => data.kind !== "map" && (data.kind !== "scalar" || data.value !== null));
    const origin = problem?.origin ?? odd?.trace?.origin;
    const reason = problem ? `they are not YAML. ${reasonOf(problem)}.` : "they are not a mapping of keys to values.";
    if (origin) {
      this.problems.push({
        rule: "expansion/failed",
        at: traceTo(origin),
        message: `Helm refuses these values: ${reason}`,
      });
    }
    return documents.filter((data) => data.kind === "map").reduce(overlaid, tracedMap());
  }
}
