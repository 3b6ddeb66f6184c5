import { parseAllDocuments, stringify } from "yaml";
import { own, table } from "../catalog/data";
import type { Example } from "../catalog/examples";
import { bundledKinds } from "../catalog/kinds";
import { isRecord } from "../syntax/loose";
import { type Path, parsePath } from "../syntax/path";

type Mapping = Record<string, unknown>;

/** An example as whole files. */
export interface ExampleTexts {
  bad: string;
  good: string;
  /** The baseline of both. */
  before?: string;
}

/** Lays data over what stands at a path. Mappings merge, `null` removes, and anything else replaces. */
function overlay(base: unknown, [step, ...rest]: Path, data: unknown): unknown {
  if (step === undefined) {
    if (!isRecord(data)) return data ?? undefined;
    const start: unknown = isRecord(base) ? base : {};
    return Object.entries(data).reduce((result, [key, value]) => overlay(result, [key], value), start);
  }
  if (typeof step === "string") {
    const mapping = isRecord(base) ? base : {};
    return { ...mapping, [step]: overlay(own(mapping, step), rest, data) };
  }
  const list: unknown[] = Array.isArray(base) ? [...base] : [];
  list[step] = overlay(list[step], rest, data);
  return list.filter((item) => item !== undefined);
}

/** A kind of the given project where it has one, else the first that is bundled, in the API version that tables use. */
function baseOf(type: string, project: string): Mapping {
  const [kind = "", stated] = type.split(" ");
  const namesakes = bundledKinds().filter((other) => other.kind === kind);
  const home = project === "kops" || !namesakes.some((other) => other.project.id !== "kops") ? "kops" : undefined;
  const candidates = namesakes.filter((other) => (other.project.id === "kops") === (home === "kops"));
  const group = candidates[0]?.apiVersion.split("/")[0];
  const newest = candidates.findLast(({ apiVersion }) => apiVersion.startsWith(`${group}/`));
  const apiVersion = stated ?? (home && candidates.length > 0 ? "kops.k8s.io/v1alpha2" : (newest?.apiVersion ?? "v1"));
  const usual = own(table<Record<string, Mapping>>("example-bases"), `${apiVersion.split("/")[0]} ${kind}`);
  return { apiVersion, kind, metadata: { name: "main" }, ...usual };
}

const nameOf = ({ metadata }: Mapping): unknown => (isRecord(metadata) ? metadata.name : undefined);

const patched = (object: Mapping, fragment: Mapping): Mapping =>
  Object.entries(fragment).reduce((result, [key, data]) => overlay(result, parsePath(key), data) as Mapping, object);

/** A document goes to the first object, or to the one of its `kind` and name, which is added if there is none. */
function layOver(objects: Mapping[], text: string, project: string): Mapping[] {
  const result = [...objects];
  for (const document of parseAllDocuments(text)) {
    if (document.errors[0]) throw document.errors[0];
    const { kind, ...fragment } = (document.toJS() ?? {}) as Mapping & { kind?: string };
    const name = nameOf(patched({}, fragment));
    const isMeant = (object: Mapping): boolean =>
      object.kind === kind?.split(" ")[0] && (name === undefined || name === nameOf(object));
    const index = kind === undefined ? 0 : result.findIndex(isMeant);
    if (index < 0) result.push(patched(baseOf(kind ?? "", project), fragment));
    else result[index] = patched(result[index] ?? {}, fragment);
  }
  return result;
}

const print = (objects: Mapping[]): string =>
  objects
    .map((object) => stringify(object, { version: "1.1", lineWidth: 0, aliasDuplicateObjects: false }))
    .join("---\n");

/** `project` settles whose kind is meant where two have the same name. */
export function textsOf(example: Example, project: string): ExampleTexts {
  const { kind = "Cluster", bad, before, good = before ?? "", verbatim, versions } = example;
  const comment = versions ? `# cluster-yaml: ${versions}\n` : "";
  if (verbatim) return { bad: comment + bad, good: comment + good, before };
  const objects = layOver([baseOf(kind, project)], bad, project);
  const mended = (fragment: string): string => comment + print(layOver(objects, fragment, project));
  return { bad: mended(""), good: mended(good), before: before === undefined ? undefined : mended(before) };
}
