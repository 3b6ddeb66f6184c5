import { closure } from "../../base/closure";
import type { Manifest } from "../index/manifest";
import type { View } from "../index/view";
import { allMembersOf, clusterOf } from "./membership";
import { referencesOf } from "./references";
import { resolve, usersOf } from "./relations";

const ownersOf = (view: View, manifest: Manifest): Array<Manifest | undefined> => [
  clusterOf(view, manifest),
  ...usersOf(view, manifest),
];

const partsOf = (view: View, manifest: Manifest): Array<Manifest | undefined> => [
  ...referencesOf(manifest).map((reference) => resolve(view, manifest, reference)),
  ...(manifest.kind === "Cluster" ? allMembersOf(view, manifest) : []),
];

/**
 * The files whose objects form clusters together with those of the given files, these included. Clusters that merely
 * share a class with one of them are left out.
 */
export function relatedFiles(view: View, paths: Iterable<string>): string[] {
  const along = (start: Iterable<string>, links: typeof ownersOf): string[] =>
    closure(start, (path) =>
      view.inFile(path).flatMap((manifest) => links(view, manifest).flatMap((other) => other?.path ?? [])),
    );
  return along(along(paths, ownersOf), partsOf);
}
