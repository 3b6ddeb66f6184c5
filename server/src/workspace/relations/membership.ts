import { memoizeOn } from "../../base/memoize";
import { sole } from "../../base/nearness";
import { dialectOf } from "../../catalog/dialects";
import { KOPS_GROUP } from "../../catalog/kinds";
import { memoizeText } from "../../syntax/text";
import type { Manifest } from "../index/manifest";
import { type Query, sharedSubject, type View } from "../index/view";
import {
  CLUSTER_API_GROUP,
  clusterNamedBy,
  inOrder,
  likeliestFor,
  mayShareNamespace,
  ownKind,
  reachOfName,
  resolve,
  type Seeker,
  usersOf,
} from "./relations";

const isCluster = ({ kind, group }: Manifest): boolean =>
  kind === "Cluster" && (group === KOPS_GROUP || group === CLUSTER_API_GROUP);

function findCluster(view: View, manifest: Manifest, stepsLeft = 3): Manifest | undefined {
  if (isCluster(manifest)) return manifest;
  const named = clusterNamedBy(manifest);
  if (named) return resolve(view, manifest, named);
  if (dialectOf(manifest).namesWithinCluster || stepsLeft === 0) return undefined;
  const clusters = new Set(usersOf(view, manifest).map((user) => findCluster(view, user, stepsLeft - 1)));
  return clusters.size === 1 ? [...clusters][0] : undefined;
}

type Claim = Seeker & { clusterName: string };

/**
 * What an object says about which cluster it belongs to. Objects of one file that say the same share one `Claim`, and
 * so one lookup.
 */
export const claimOf = memoizeOn(({ path, namespace, partial, group, clusterName }: Manifest) =>
  clusterName === undefined
    ? undefined
    : sharedSubject<Claim>({ path, namespace, partial, group: dialectOf({ group }).group, clusterName }),
);

function findClusterInFile(view: View, claim: Claim): Manifest | undefined {
  const found = sole(likeliestFor(view, claim, ownKind(claim, "Cluster", claim.clusterName)));
  return found?.path === claim.path ? found : undefined;
}

const ELSEWHERE = Symbol("not in the same file");

/**
 * Makes a query that reads one thing from an object's Cluster. A rule that uses it runs again only when that thing
 * changes. For a Cluster in the same file, all its objects share one answer.
 */
export function ofCluster<T>(read: (cluster: Manifest) => T): Query<T | undefined> {
  const remembered = memoizeOn(read);
  const inFile: Query<T | typeof ELSEWHERE, Claim> = (view, claim) => {
    const cluster = view.derive(findClusterInFile, claim);
    return cluster ? remembered(cluster) : ELSEWHERE;
  };
  const anywhere: Query<T | undefined> = (view, manifest) => {
    const cluster = view.derive(findCluster, manifest);
    return cluster && remembered(cluster);
  };
  return (view, manifest) => {
    if (isCluster(manifest)) return remembered(manifest);
    const claim = claimOf(manifest);
    const shared = claim ? view.derive(inFile, claim) : ELSEWHERE;
    return shared === ELSEWHERE ? view.derive(anywhere, manifest) : shared;
  };
}

/** The Cluster that an object names or, failing that, the only one whose objects refer to it. */
export const clusterOf = ofCluster((cluster) => cluster);

export const isClusterInView = ofCluster(() => true);

function findMembers(view: View, cluster: Manifest): Manifest[] {
  const claiming = cluster.name === undefined ? [] : view.claiming(cluster.name, reachOfName(view, cluster));
  const isMember = (other: Manifest): boolean =>
    mayShareNamespace(other.namespace, cluster.namespace) && clusterOf(view, other) === cluster;
  return inOrder(claiming.filter(isMember));
}

export const allMembersOf = (view: View, cluster: Manifest): Manifest[] => view.derive(findMembers, cluster);

/** The objects of a kind that name a cluster as theirs. */
export const membersOf = (view: View, cluster: Manifest, kind: string): Manifest[] =>
  allMembersOf(view, cluster).filter((member) => member.kind === kind);

/** Whether an object's Cluster lists a name. The view depends on the list, and not on the rest of the Cluster. */
export function listedByCluster(
  namesIn: (cluster: Manifest) => string[],
): (view: View, manifest: Manifest, name: string) => boolean {
  const listOf = ofCluster((cluster) => JSON.stringify(namesIn(cluster)));
  const namesOf = memoizeText((list) => new Set(JSON.parse(list) as string[]));
  return (view, manifest, name) => namesOf(listOf(view, manifest) ?? "[]").has(name);
}
