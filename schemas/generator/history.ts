import { isDeepStrictEqual } from "node:util";
import { compareMinors, type Minor } from "../../server/src/base/minors";
import type { Facts, Shape } from "../../server/src/catalog/shape";

/** One value as each release has it. */
export interface History {
  facts: Map<Minor, Facts>;
  fields?: Map<string, History>;
  items?: History;
}

/** Hands out one set of fields for all the places of a named type; undefined where the place has no name. */
export type SharedFields = (pattern: string) => Map<string, History> | undefined;

export const newHistory = (): History => ({ facts: new Map() });

export function record(history: History, release: Minor, shape: Shape, shared: SharedFields, pattern = ""): void {
  // Descriptions and CEL are upstream's writing, and stay there.
  const { fields, items, description: _description, rules: _rules, ...facts } = shape;
  history.facts.set(release, JSON.parse(JSON.stringify(facts)) as Facts);
  if (items) {
    history.items ??= newHistory();
    record(history.items, release, items, shared, pattern + (shape.type === "map" ? ".*" : "[]"));
  }
  if (fields) history.fields ??= shared(pattern) ?? new Map();
  for (const [name, field] of Object.entries(fields ?? {})) {
    const child = history.fields?.get(name) ?? newHistory();
    history.fields?.set(name, child);
    record(child, release, field, shared, pattern ? `${pattern}.${name}` : name);
  }
}

export const releasesOf = (history: History): Minor[] => [...history.facts.keys()].sort(compareMinors);

/** The releases of a type: those of its own place, or of any place that shares its fields. */
function releasesOfType(history: History): Minor[] {
  const all = [history, ...(history.fields?.values() ?? [])].flatMap(releasesOf);
  return [...new Set(all)].sort(compareMinors);
}

/** Folds the releases into one shape. Its range is stated only where it is narrower than its parent's. */
export function merged(history: History, parentReleases: Minor[]): Shape {
  const releases = releasesOf(history);
  const runs = releases
    .map((until) => ({ facts: history.facts.get(until) as Facts, until }))
    .filter(({ facts }, index, all) => !isDeepStrictEqual(facts, all[index + 1]?.facts));
  const earlier = runs.slice(0, -1).map(({ facts, until }) => ({ until, ...facts }));
  const typeReleases = releasesOfType(history);
  const fields = [...(history.fields ?? [])].sort(([a], [b]) => a.localeCompare(b, "en"));
  return {
    ...(runs.at(-1)?.facts as Facts),
    since: releases[0] === parentReleases[0] ? undefined : releases[0],
    until: releases.at(-1) === parentReleases.at(-1) ? undefined : releases.at(-1),
    earlier: earlier.length > 0 ? earlier : undefined,
    fields: history.fields && Object.fromEntries(fields.map(([name, field]) => [name, merged(field, typeReleases)])),
    items: history.items && merged(history.items, releasesOf(history.items)),
  };
}
