import { dirname } from "node:path";
import { allNearest, distanceBetween, reachOf, searchOutwards, sole } from "../../base/nearness";
import { dialectOf } from "../../catalog/dialects";
import type { Value } from "../../syntax/value";
import { type Manifest, manifestOf } from "../index/manifest";
import { sharedSubject, type View } from "../index/view";
import { classReferenceOf, type Reference, referenceAt, referencesOf } from "./references";

export const CLUSTER_API_GROUP = "cluster.x-k8s.io";

/** An object without a namespace gets one when it is applied, so it may be in any. */
export const mayShareNamespace = (a: string | undefined, b: string | undefined): boolean => !a || !b || a === b;

/** By file and then by name, for results that must not depend on the order of indexing. */
export const inOrder = (manifests: Manifest[]): Manifest[] =>
  manifests.toSorted((a, b) => (a.path === b.path ? (a.title < b.title ? -1 : 1) : a.path < b.path ? -1 : 1));

/** An object as others name it. */
export type Named = Omit<Reference, "at">;

/** All that decides where an object looks for another. */
export type Seeker = Pick<Manifest, "path" | "namespace" | "partial" | "group">;

/** A name for a kind of the tool that `from` belongs to: kOps and Cluster API each have a Cluster. */
export const ownKind = (from: Seeker, kind: string, name: string): Named => ({
  kind,
  name,
  group: dialectOf(from).group,
});

/** Whether an object is in the group and namespace where `from` looks for a name. */
export const isCandidate = ({ group, namespace }: Manifest, from: Seeker, to: Named): boolean =>
  (to.group === undefined || group === to.group) && mayShareNamespace(namespace, to.namespace ?? from.namespace);

/** The objects that `from` is most likely to mean by a name: the nearest, and whole ones rather than patches of them. */
export function likeliestFor(view: View, from: Seeker, to: Named): Manifest[] {
  const fits = (candidate: Manifest): boolean => isCandidate(candidate, from, to);
  const around = (isWanted: (candidate: Manifest) => boolean): Manifest[] =>
    searchOutwards(from.path, (area) => view.named(to.kind, to.name, area).filter(isWanted));
  const any = around(fits);
  const whole = from.partial || any.every(({ partial }) => !partial) ? any : around((one) => fits(one) && !one.partial);
  return allNearest(from, whole.length > 0 ? whole : any);
}

/** The path to search outwards from, and the identity that the copies of an object share. */
type CopySearch = Pick<Manifest, "path" | "group" | "kind" | "name" | "clusterName" | "namespace" | "partial">;

function distanceToCopy(view: View, search: CopySearch): number {
  const isCopy = ({ group, partial, namespace }: Manifest): boolean =>
    group === search.group && partial === search.partial && mayShareNamespace(namespace, search.namespace);
  const copies = searchOutwards(search.path, (area) => view.twinsOf(search, area).filter(isCopy));
  return copies.reduce((least, copy) => Math.min(least, distanceBetween(search, copy)), Number.POSITIVE_INFINITY);
}

/**
 * Whether `found` lies nearer to a copy of `own` than to `own`. An object in `staging/` belongs to the Cluster there,
 * not to its copy in `prod/`.
 */
function isNearerToCopy(view: View, found: Manifest, own: Manifest): boolean {
  const { group, kind, name, clusterName, namespace, partial } = own;
  const search = sharedSubject({ path: found.path, group, kind, name, clusterName, namespace, partial });
  return view.derive(distanceToCopy, search) < distanceBetween(found, own);
}

export const clusterNamedBy = (manifest: Manifest): Named | undefined =>
  manifest.clusterName === undefined ? undefined : ownKind(manifest, "Cluster", manifest.clusterName);

/**
 * The object that `from` means by a name. Undefined on a tie, since a guess could mix two clusters, and where the
 * object lies nearer to a copy of `from` or of its cluster. A ClusterClass is exempt from the latter, as clusters share
 * it.
 */
export function resolve(view: View, from: Manifest, to: Named): Manifest | undefined {
  const found = sole(likeliestFor(view, from, to));
  if (!found || found.path === from.path || to.kind === "ClusterClass") return found;
  const ownCluster = to.kind === "Cluster" ? undefined : clusterNamedBy(from);
  const owners = [from, ownCluster && sole(likeliestFor(view, from, ownCluster))];
  const isElsewhere = dirname(found.path) !== dirname(from.path);
  return owners.some((own) => own && (own === from || isElsewhere) && isNearerToCopy(view, found, own))
    ? undefined
    : found;
}

/**
 * The file or folder that holds every object whose references may resolve to `target`. Undefined for the whole
 * workspace.
 */
export function reachOfName(view: View, target: Manifest): string | undefined {
  const isRival = ({ group, partial, namespace }: Manifest): boolean =>
    group === target.group && !partial && (!namespace || namespace === target.namespace);
  return reachOf(target, (area) => view.named(target.kind, target.name ?? "", area), isRival);
}

/** The target of a `{kind, name}` field such as `spec.infrastructureRef`. */
export function follow(view: View, holder: Value): Manifest | undefined {
  const reference = referenceAt(holder);
  return reference && resolve(view, manifestOf(holder), reference);
}

export function classOf(view: View, cluster: Manifest): Manifest | undefined {
  const reference = classReferenceOf(cluster);
  if (!reference) return undefined;
  const [first, ...others] = likeliestFor(view, cluster, reference).toSorted((a, b) => a.path.length - b.path.length);
  // A chart prints its class once for each values file, as `CHART#NAME`, and the default has the shortest name.
  const chart = first?.path.slice(0, first.path.lastIndexOf("#") + 1);
  const isVariant = ({ path }: Manifest): boolean =>
    !!chart && path.startsWith(chart) && path.length !== first?.path.length;
  return others.every(isVariant) ? first : undefined;
}

/** The references in the workspace that lead to an object. */
export function referencesTo(view: View, target: Manifest): Reference[] {
  if (target.name === undefined) return [];
  return inOrder(view.mentioning(target.kind, target.name, reachOfName(view, target))).flatMap((user) =>
    referencesOf(user).filter(
      (reference) =>
        reference.kind === target.kind && reference.name === target.name && resolve(view, user, reference) === target,
    ),
  );
}

export const usersOf = (view: View, target: Manifest): Manifest[] => [
  ...new Set(referencesTo(view, target).map(({ at }) => manifestOf(at))),
];
