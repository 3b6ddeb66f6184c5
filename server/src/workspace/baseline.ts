import type { Manifest } from "./manifest";
import { nearest } from "./nearness";
import type { View } from "./object-index";

/** kOps groups are named within their cluster, as other objects are within their namespace. */
export const isSameObject = (a: Manifest, b: Manifest): boolean =>
  a.group === b.group &&
  a.kind === b.kind &&
  a.name === b.name &&
  a.namespace === b.namespace &&
  (!a.isKops || a.clusterName === b.clusterName);

/**
 * The same object in another state of the workspace: in the same file, or else in a file that it has since left.
 * A copy whose original is still in place is a new object. `own` is the state that the object is from.
 */
export function counterpartOf(manifest: Manifest, own: View, other: View): Manifest | undefined {
  if (manifest.name === undefined) return undefined;
  const alike = (view: View): Manifest[] =>
    (manifest.isKops ? view.twinsOf(manifest) : view.named(manifest.kind, manifest.name ?? "")).filter((candidate) =>
      isSameObject(candidate, manifest),
    );
  const candidates = alike(other);
  const inFile = candidates.filter(({ path }) => path === manifest.path);
  if (inFile.length > 0 || candidates.length === 0) return inFile.length === 1 ? inFile[0] : undefined;
  const stillInPlace = new Set(alike(own).map(({ path }) => path));
  return nearest(
    manifest,
    candidates.filter(({ path }) => !stillInPlace.has(path)),
  );
}
