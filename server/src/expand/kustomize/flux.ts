import { join, resolve } from "node:path";
import { foldersAbove, isWithin } from "../../base/nearness";
import { FLUX_KUSTOMIZE_GROUP } from "../../workspace/sources/leads";
import type { Sources } from "../../workspace/sources/sources";
import { type Traced, type TracedMap, tracedList, tracedMap } from "../traced";
import { computed, field, itemsIn, put, textIn } from "./data";
import { documentsOfFile } from "./documents";
import { kustomizationIn } from "./gather";
import { repositoryOf } from "./repository";

/** The fields of a Flux Kustomization that overwrite those of the folder's own, and those that add to them. */
const OVERWRITING = { targetNamespace: "namespace", namePrefix: "namePrefix", nameSuffix: "nameSuffix" };
const ADDING = ["patches", "patchesStrategicMerge", "patchesJson6902", "components", "images"];
const DEEPEST = 10;

/** A Flux Kustomization that changes what a folder of this repository holds. */
export interface FluxOverlay {
  name: string;
  spec: Traced;
  folder: string;
  /** It changes nothing but `${NAME}` variables. */
  onlySubstitutes: boolean;
  /** Only the source that Flux was bootstrapped from is known to be this repository. */
  isGuess: boolean;
}

export function fluxOverlaysIn(sources: Sources, path: string): FluxOverlay[] {
  const objects = documentsOfFile(path, sources.text(path) ?? "")
    .filter((document) => document.source.text.includes(FLUX_KUSTOMIZE_GROUP) && !document.isTemplate)
    .flatMap((document) => document.read.documents)
    .filter((object) => textIn(object, "apiVersion").startsWith(FLUX_KUSTOMIZE_GROUP));
  return objects.flatMap((object) => {
    const [spec, metadata] = [field(object, "spec"), field(object, "metadata")];
    const onlySubstitutes = ![...Object.keys(OVERWRITING), ...ADDING].some((key) => field(spec, key));
    if (!spec || (onlySubstitutes && !field(spec, "postBuild"))) return [];
    const top = repositoryOf(sources, path);
    const folder = (top ? [top] : foldersAbove(path))
      .map((root) => ({ root, folder: resolve(join(root, textIn(spec, "path"))) }))
      .find(({ root, folder }) => folder !== root && isWithin(folder, root) && sources.list(folder).length > 0)?.folder;
    const name = [textIn(metadata, "namespace"), textIn(metadata, "name")].filter(Boolean).join("/");
    return folder
      ? { name, spec, folder, onlySubstitutes, isGuess: textIn(field(spec, "sourceRef"), "name") !== "flux-system" }
      : [];
  });
}

/** What Flux takes from a folder: its kustomization, or else its manifests and the same of each folder in it. */
export function pathsUnder(sources: Sources, folder: string, depth = 0): string[] {
  const own = kustomizationIn(sources, folder);
  if (own) return [own];
  return sources.list(folder).flatMap(({ name, type }) => {
    if (name.startsWith(".") || depth > DEEPEST) return [];
    if (type === "folder") return pathsUnder(sources, join(folder, name), depth + 1);
    return /\.ya?ml$/.test(name) ? join(folder, name) : [];
  });
}

/** The kustomization that Flux builds. `own` is that of the folder, or else the names of its `resources`. */
export function fluxKustomization({ spec }: FluxOverlay, own: Traced | string[]): TracedMap {
  const result = tracedMap(!Array.isArray(own) && own.kind === "map" ? own.entries : []);
  if (Array.isArray(own)) put(result, "resources", tracedList(own.map((name) => computed(name, field(spec, "path")))));
  for (const [key, target] of Object.entries(OVERWRITING)) {
    const value = field(spec, key);
    if (value) put(result, target, value);
  }
  for (const key of ADDING) put(result, key, tracedList([...itemsIn(result, key), ...itemsIn(spec, key)]));
  return result;
}
