import { basename, dirname } from "node:path";
import { closure } from "../../base/closure";
import { memoize } from "../../base/memoize";
import { looksOurs } from "../../workspace/index/source-file";
import {
  isKustomization,
  isKustomizationTemplate,
  type Kustomization,
  parseKustomization,
} from "../../workspace/kustomize/kustomization";
import type { Sources } from "../../workspace/sources/sources";
import type { Unit } from "../expander";
import { applicationSetFor, appliersIn, filesWithAppliers, pathsUnder } from "./appliers";
import { kustomizationIn } from "./gather";

export interface Recipe {
  /** The kustomization's file. */
  path: string;
  /** The name of an `Applier` in that file. */
  applier?: string;
  /** The file of an ApplicationSet, which changes the overlay in ways that are not followed. */
  applicationSet?: string;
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

export const isSuperseded = (sources: Sources, path: string): boolean =>
  isKustomizationTemplate(path) && kustomizationIn(sources, dirname(path)) !== path;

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
  const leads = sources.leads().filter((path) => isKustomization(path) && !isSuperseded(sources, path));
  const reaches = new Map(leads.map((path) => [path, new Set(closure(includedBy(path), includedBy))]));
  const included = new Set<string>();
  // Those in a loop include each other, and one of them must still be built to report it.
  for (const [path, reached] of reaches) {
    for (const other of reached) if (!reaches.get(other)?.has(path) || path < other) included.add(other);
  }
  const isOurs = (reached: Iterable<string>): boolean => [...reached].some((file) => factsOf(sources, file)?.isOurs);
  const applying = filesWithAppliers(sources);
  const applied: Array<Unit<Recipe>> = [];
  for (const path of applying) {
    for (const { name, title, folder, isGuess, edits } of appliersIn(sources, path)) {
      const reached = closure(pathsUnder(sources, folder), includedBy);
      if (!isOurs(reached)) continue;
      if (edits.entries.size === 0 && ![...reached].some((file) => sources.text(file)?.includes("${"))) continue;
      if (!isGuess) for (const file of reached) included.add(file);
      applied.push({ anchor: path, name, title, isGuess, isDeployed: true, recipe: { path, applier: name } });
    }
  }
  const alone = (path: string): Unit<Recipe> => {
    const applicationSet = applying.find((file) => applicationSetFor(sources, file, dirname(path)));
    return { ...unitOf(path), recipe: { path, applicationSet } };
  };
  const isUnit = (path: string): boolean => !included.has(path) && !factsOf(sources, path)?.kustomization?.isComponent;
  return [
    ...[...reaches].flatMap(([path, reached]) => (isUnit(path) && isOurs(reached) ? alone(path) : [])),
    ...applied,
  ];
}
