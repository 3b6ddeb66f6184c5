import { bundledKinds, bundledSchema, groupOf, inOrderOfPreference } from "../../catalog/kinds";
import { isJson } from "../../workspace/index/file-names";
import type { Choice } from "../advisors/advisor";
import { MARKER, type Site } from "./site";
import { starterSuggestions } from "./starters";
import type { Suggestion } from "./suggestion";
import { asValueSuggestion } from "./values";

type Kinds = ReturnType<typeof bundledKinds>;

/** Only the versions in use today, of the two projects whose old ones are bundled. */
function isCurrent({ project, apiVersion, kind }: Kinds[number]): boolean {
  if (project.id === "kops") return apiVersion.endsWith("/v1alpha2");
  const schema = project.id === "cluster-api" ? bundledSchema(apiVersion, kind) : undefined;
  return !schema?.until && !schema?.unservedSince;
}

/** A provider's schemas are not read just for this. */
const isDeprecated = ({ project, apiVersion, kind }: Kinds[number]): boolean =>
  project.id === "cluster-api" && bundledSchema(apiVersion, kind)?.deprecatedSince !== undefined;

function choicesOf(kinds: Kinds, field: "apiVersion" | "kind"): Choice[] {
  const titles = new Map(kinds.toReversed().map((entry) => [entry[field], entry.project.title]));
  return [...new Set(inOrderOfPreference(kinds).map((entry) => entry[field]))].map((text) => ({
    text,
    detail: titles.get(text),
    deprecated: kinds.every((entry) => entry[field] !== text || isDeprecated(entry)),
  }));
}

/** `apiVersion` and `kind`, which must complete before there is a schema. Undefined anywhere else. */
export function headerSuggestions(site: Site, typed: string): Suggestion[] | undefined {
  const { manifest, value, on } = site;
  const known = (text: string): string => (text.includes(MARKER) ? "" : text);
  const [apiVersion, kind] = [known(manifest.apiVersion), known(manifest.kind)];
  const isInHeader = on === "key" ? !manifest.schema : value.key === "apiVersion" || value.key === "kind";
  if (value.path.length !== 1 || !isInHeader) return undefined;
  const isBlank = manifest.root.children.every(({ key }) => ["apiVersion", "kind", MARKER].includes(String(key)));
  const fitting = bundledKinds()
    .filter((entry) => !kind || entry.kind === kind)
    .filter((entry) => !apiVersion || entry.apiVersion === apiVersion.replace(/^kops\//, `${groupOf(apiVersion)}/`));
  // A document with other content and nothing of ours is some other tool's.
  if (fitting.length === 0 || !(isBlank || apiVersion || kind || typed)) return [];
  if (on === "value") {
    const offered = apiVersion ? fitting : fitting.filter(isCurrent);
    return choicesOf(offered, value.key === "kind" ? "kind" : "apiVersion").map((choice) =>
      asValueSuggestion(choice, site),
    );
  }
  // A new JSON file is seldom ours, and the starters are YAML.
  if ((!isBlank || isJson(manifest.path)) && !apiVersion && !kind) return [];
  const keys = ["apiVersion", "kind"]
    .filter((key) => !manifest.root.child(key).isWritten)
    .map((key): Suggestion => ({ label: key, kind: "key", snippet: site.hasColon ? key : `${key}: $0` }));
  const isEmpty = manifest.root.children.length === 1 && value.isAbsent && !site.hasColon;
  return isEmpty ? [...keys, ...starterSuggestions()] : keys;
}
