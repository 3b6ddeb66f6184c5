import { basename, dirname } from "node:path";
import { closure } from "../../base/closure";
import { memoize } from "../../base/memoize";
import { looksOurs } from "../../workspace/index/source-file";
import { isKustomization, type Kustomization, parseKustomization } from "../../workspace/kustomize/kustomization";
import { FLUX_KUSTOMIZE_GROUP } from "../../workspace/sources/leads";
import type { Sources } from "../../workspace/sources/sources";
import type { Unit } from "../expander";
import { fluxOverlaysIn, pathsUnder } from "./flux";
import { kustomizationIn } from "./gather";

export interface Recipe {
  /** The kustomization's file. */
  path: string;
  /** The name of a Flux Kustomization in that file. */
  flux?: string;
}

type Facts = { text: string; kustomization?: Kustomization; isOurs?: boolean };

/** Discovery runs again at each edit to any file that it has read, so it keeps what it learnt of the others. */
const learnt = new Map<string, Facts>();

function factsOf(sources: Sources, path: string): Facts | undefined {
  const text = sources.text(path);
  if (text === undefined) learnt.delete(path);
  else if (learnt.get(path)?.text !== text) {
    learnt.set(
      path,
      isKustomization(path)
        ? { text, kustomization: parseKustomization(path, text) }
        : { text, isOurs: looksOurs(text) },
    );
  }
  return learnt.get(path);
}

export const unitOf = (path: string): Unit<Recipe> => ({
  anchor: path,
  name: "kustomize",
  title: `the overlay ${basename(dirname(path))}`,
  recipe: { path },
});

/** Each kustomization that no other includes, and that reaches an object of ours. */
export function discover(sources: Sources): Array<Unit<Recipe>> {
  const includedBy = memoize((path: string): string[] => {
    const { resources = [], components = [] } = factsOf(sources, path)?.kustomization ?? {};
    return [...resources, ...components].flatMap((entry) =>
      sources.text(entry) === undefined ? (kustomizationIn(sources, entry) ?? []) : entry,
    );
  });
  const leads = sources.leads().filter(isKustomization);
  const reaches = new Map(leads.map((path) => [path, new Set(closure(includedBy(path), includedBy))]));
  const included = new Set<string>();
  // Those in a loop include each other, and one of them must still be built to report it.
  for (const [path, reached] of reaches) {
    for (const other of reached) if (!reaches.get(other)?.has(path) || path < other) included.add(other);
  }
  const isOurs = (reached: Iterable<string>): boolean => [...reached].some((file) => factsOf(sources, file)?.isOurs);
  const fluxUnits: Array<Unit<Recipe>> = [];
  for (const path of sources.leads().filter((lead) => sources.text(lead)?.includes(FLUX_KUSTOMIZE_GROUP))) {
    for (const { name, folder, isGuess, onlySubstitutes } of fluxOverlaysIn(sources, path)) {
      const reached = closure(pathsUnder(sources, folder), includedBy);
      if (!isOurs(reached)) continue;
      if (onlySubstitutes && ![...reached].some((file) => sources.text(file)?.includes("${"))) continue;
      if (!isGuess) for (const file of reached) included.add(file);
      fluxUnits.push({
        anchor: path,
        name,
        title: `the Flux Kustomization ${name}`,
        isGuess,
        recipe: { path, flux: name },
      });
    }
  }
  const isUnit = (path: string): boolean => !included.has(path) && !factsOf(sources, path)?.kustomization?.isComponent;
  return [
    ...[...reaches].flatMap(([path, reached]) => (isUnit(path) && isOurs(reached) ? unitOf(path) : [])),
    ...fluxUnits,
  ];
}
