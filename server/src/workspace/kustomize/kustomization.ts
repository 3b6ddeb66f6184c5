import { basename, dirname, resolve } from "node:path";
import { asList, asRecord, asText, looseDocuments } from "../../syntax/loose";
import { type Change, changesIn, type Selector, selectorOf, upToList } from "./changes";

/** What we need of a kustomization. Paths are absolute. */
export interface Kustomization {
  folder: string;
  /** Files, and folders with a kustomization of their own. */
  resources: string[];
  components: string[];
  isComponent: boolean;
  patchFiles: Array<{ path: string; target?: Selector }>;
  /** What it changes without a patch file. */
  changes: Change[];
}

export const isKustomization = (path: string): boolean =>
  /^(?:kustomization\.ya?ml|Kustomization)$/.test(basename(path));

const TRANSFORMED: Record<string, string[]> = {
  namespace: ["metadata", "namespace"],
  labels: ["metadata", "labels"],
  commonLabels: ["metadata", "labels"],
  commonAnnotations: ["metadata", "annotations"],
  transformers: [],
};

/** The steps of a replacement's path. kustomize ignores a leading dot, and takes `\.` as a dot within a key. */
const stepsOf = (fieldPath: string): string[] =>
  fieldPath
    .replace(/^\./, "")
    .split(/(?<!\\)\./)
    .map((step) => step.replaceAll("\\.", "."));

function replacementChanges(replacement: unknown): Change[] {
  const { path, targets } = asRecord(replacement);
  if (path) return [{ paths: [[]] }];
  return asList(targets).map((target) => {
    const { select, fieldPaths } = asRecord(target);
    const written = asList(fieldPaths).length > 0 ? asList(fieldPaths) : ["metadata.name"];
    return {
      ...selectorOf(select),
      paths: written.map((fieldPath) => (typeof fieldPath === "string" ? upToList(stepsOf(fieldPath)) : [])),
    };
  });
}

/** An entry that is only a text is a file's name, or else the patch itself. */
const bareEntry = (text: string): Record<string, unknown> => (text.includes("\n") ? { patch: text } : { path: text });

export function parseKustomization(path: string, text: string): Kustomization {
  const folder = dirname(path);
  const fields = asRecord(looseDocuments(text)[0]);
  const listed = (...keys: string[]): unknown[] => keys.flatMap((key) => asList(fields[key]));
  const located = (...keys: string[]): string[] =>
    listed(...keys).flatMap((name) => (typeof name === "string" ? resolve(folder, name) : []));
  const patches = listed("patches", "patchesStrategicMerge", "patchesJson6902").map((entry) => {
    const { path, patch, target } = typeof entry === "string" ? bareEntry(entry) : asRecord(entry);
    return { path: asText(path), text: asText(patch) ?? "", target: target ? selectorOf(target) : undefined };
  });
  return {
    folder,
    resources: located("resources", "bases"),
    components: located("components"),
    isComponent: fields.kind === "Component",
    patchFiles: patches.flatMap(({ path, target }) => (path ? { path: resolve(folder, path), target } : [])),
    changes: [
      ...patches.flatMap(({ text, target }) => changesIn(text).map((change) => ({ ...change, ...target }))),
      ...listed("replacements").flatMap(replacementChanges),
      ...Object.entries(TRANSFORMED).flatMap(([key, path]) => (fields[key] ? { paths: [path] } : [])),
    ],
  };
}
