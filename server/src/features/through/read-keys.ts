import { basename, dirname, join } from "node:path";
import type { Rendered } from "../../expand/rendered";
import { flowText } from "../../syntax/edits/render";
import type { Path } from "../../syntax/path";
import { CHART_FILE } from "../../workspace/sources/leads";
import type { Analysis } from "../analysis";
import { MARKER, type Site } from "../completion/site";
import { escapeSnippet } from "../completion/snippets";
import type { Suggestion } from "../completion/suggestion";

const VALUES_IN_RELEASE: Record<string, string> = { HelmRelease: "values", Application: "valuesObject" };

/** The path of the map that is being typed in, among an expansion's values. Undefined if it holds none of them. */
function pathAmongValues({ workspace }: Analysis, { anchor }: Rendered, { manifest, value }: Site): Path | undefined {
  const { path, kind, apiVersion, document } = manifest;
  const holder = value.path.slice(0, -1);
  const start = holder.findIndex((step) => step === VALUES_IN_RELEASE[kind]);
  if (start >= 0) return holder.slice(start + 1);
  const folder = dirname(path);
  const isTemplate = document.structural.length > 0 || /^(?:templates|snippets)$/.test(basename(folder));
  const isOfSubchart =
    basename(path) === "values.yaml" &&
    folder !== dirname(anchor) &&
    workspace.sources.text(join(folder, CHART_FILE)) !== undefined;
  return apiVersion || isTemplate || isOfSubchart ? undefined : holder;
}

export function keySuggestion(site: Site, key: string, detail: string, isMap: boolean): Suggestion {
  const written = escapeSnippet(site.isQuoted ? key : flowText(key));
  const isInFlow = site.value.parent?.node?.kind === "map" && site.value.parent.node.flow;
  const room = isMap && !isInFlow ? `\n${" ".repeat(site.layout.step)}$0` : " $0";
  const rest = site.hasColon || site.isQuoted ? "" : `:${site.value.isAbsent ? room : ""}`;
  return { label: key, kind: "key", detail, snippet: written + rest };
}

/** The keys that templates read from the map that is being typed in. */
export function readKeys(analysis: Analysis, rendered: Rendered, site: Site): Suggestion[] {
  const holder = site.on === "key" ? pathAmongValues(analysis, rendered, site) : undefined;
  if (!holder) return [];
  const isSameStep = (step: Path[number], other: Path[number] | undefined): boolean =>
    step === other || (typeof step === "number" && typeof other === "number");
  const uses = (rendered.expansion.keyUses ?? []).filter(({ path }) =>
    holder.every((step, depth) => isSameStep(step, path[depth])),
  );
  return uses.flatMap(({ path, places: [place] }) => {
    const key = path[holder.length];
    if (path.length !== holder.length + 1 || typeof key !== "string" || key === MARKER) return [];
    const isMap = uses.some((other) => other.path.length > path.length && other.path[holder.length] === key);
    return keySuggestion(site, key, place ? `read in ${basename(place.path)}` : "read by a template", isMap);
  });
}
