import { KOPS_GROUP } from "../catalog/kinds";
import type { Value } from "../manifest/value";
import { type Manifest, manifestOf } from "./manifest";
import { distanceBetween, nearest } from "./nearness";
import type { View } from "./object-index";
import { classReferenceOf, type Reference, referenceAt, referencesOf } from "./references";

const CLUSTER_API_GROUP = "cluster.x-k8s.io";

/** An object without a namespace gets one when it is applied, so it may be in any. */
export const mayShareNamespace = (a: string | undefined, b: string | undefined): boolean => !a || !b || a === b;

/** By file and then by name, for results that must not depend on the order of indexing. */
export const inOrder = (manifests: Manifest[]): Manifest[] =>
  manifests.toSorted((a, b) => (a.path === b.path ? (a.title < b.title ? -1 : 1) : a.path < b.path ? -1 : 1));

/**
 * The object that `from` means by a name: the nearest, and a whole one rather than a patch of it. One that has its own
 * copy of `from` nearer by, as `staging/` has for `prod/`, belongs to that copy.
 */
export function resolve(view: View, from: Manifest, to: Omit<Reference, "at">): Manifest | undefined {
  const candidates = view
    .named(to.kind, to.name)
    .filter(({ group }) => to.group === undefined || group === to.group)
    .filter(({ namespace }) => mayShareNamespace(namespace, to.namespace ?? from.namespace));
  const whole = candidates.filter(({ partial }) => !partial);
  const found = nearest(from, whole.length > 0 && !from.partial ? whole : candidates);
  if (!found || found.path === from.path || to.kind === "ClusterClass") return found;
  const isRival = (twin: Manifest): boolean =>
    twin.partial === from.partial &&
    mayShareNamespace(twin.namespace, from.namespace) &&
    distanceBetween(found, twin) < distanceBetween(found, from);
  return view.twinsOf(from).some(isRival) ? undefined : found;
}

/** The target of a `{kind, name}` field such as `spec.infrastructureRef`. */
export function follow(view: View, holder: Value): Manifest | undefined {
  const reference = referenceAt(holder);
  return reference && resolve(view, manifestOf(holder), reference);
}

export function classOf(view: View, cluster: Manifest): Manifest | undefined {
  const reference = classReferenceOf(cluster);
  return reference && resolve(view, cluster, reference);
}

/** The references in the workspace that lead to an object. */
export function referencesTo(view: View, target: Manifest): Reference[] {
  if (target.name === undefined) return [];
  return inOrder(view.mentioning(target.kind, target.name)).flatMap((user) =>
    referencesOf(user).filter(
      (reference) =>
        reference.kind === target.kind && reference.name === target.name && resolve(view, user, reference) === target,
    ),
  );
}

export const usersOf = (view: View, target: Manifest): Manifest[] => [
  ...new Set(referencesTo(view, target).map(({ at }) => manifestOf(at))),
];

const isCluster = ({ kind, group }: Manifest): boolean =>
  kind === "Cluster" && (group === KOPS_GROUP || group === CLUSTER_API_GROUP);

/** The Cluster that an object names or, failing that, the only one whose objects refer to it. */
export function clusterOf(view: View, manifest: Manifest, stepsLeft = 3): Manifest | undefined {
  if (isCluster(manifest)) return manifest;
  if (manifest.clusterName !== undefined) {
    const group = manifest.isKops ? KOPS_GROUP : CLUSTER_API_GROUP;
    return resolve(view, manifest, { kind: "Cluster", name: manifest.clusterName, group });
  }
  if (manifest.isKops || stepsLeft === 0) return undefined;
  const clusters = new Set(usersOf(view, manifest).map((user) => clusterOf(view, user, stepsLeft - 1)));
  return clusters.size === 1 ? [...clusters][0] : undefined;
}

/** The objects of a kind that name a cluster as theirs. */
export function membersOf(view: View, cluster: Manifest, kind: string): Manifest[] {
  const claiming = cluster.name === undefined ? [] : view.claiming(cluster.name);
  return inOrder(claiming.filter((member) => member.kind === kind && clusterOf(view, member) === cluster));
}
