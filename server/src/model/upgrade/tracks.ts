import { type Minor, minorOf } from "../../base/minors";
import type { Manifest } from "../../workspace/index/manifest";
import type { View } from "../../workspace/index/view";
import { versionFieldOf } from "../../workspace/relations/kubernetes-version";
import { clusterOf, membersOf } from "../../workspace/relations/membership";
import { referencesOf } from "../../workspace/relations/references";
import { follow, mayShareNamespace, resolve, usersOf } from "../../workspace/relations/relations";
import { configuresComponents } from "../kubernetes/blocks";

/** The object that decides a Kubernetes version, and all that moves with it. */
export interface Track {
  leader: Manifest;
  members: Set<Manifest>;
}

export function statedMinorOf(manifest: Manifest): Minor | undefined {
  return manifest.schema && minorOf(versionFieldOf(manifest)?.string);
}

const statesVersion = (manifest: Manifest): boolean => versionFieldOf(manifest)?.isWritten === true;

/** The other documents for the same object: the patches of a base, or the base of a patch. */
export const layersOf = (view: View, manifest: Manifest): Manifest[] =>
  manifest.partial || manifest.isOverlaid
    ? view
        .twinsOf(manifest)
        .filter(({ group, partial }) => group === manifest.group && partial !== manifest.partial)
        .filter(({ namespace }) => mayShareNamespace(namespace, manifest.namespace))
    : [];

/** The control plane whose version a Cluster without a topology runs. */
const controlPlaneOf = (view: View, cluster: Manifest): Manifest | undefined =>
  statesVersion(cluster) ? undefined : follow(view, cluster.get("spec.controlPlaneRef"));

/** Whether an object has a version of its own, written or not. A patch has one only if it writes it. */
export function isLeader(view: View, manifest: Manifest): boolean {
  if (!manifest.schema || !versionFieldOf(manifest)) return false;
  if (statesVersion(manifest)) return true;
  if (manifest.partial || layersOf(view, manifest).some(statesVersion)) return false;
  return manifest.kind !== "Cluster" || !controlPlaneOf(view, manifest)?.schema;
}

/** A class, template or group whose version would come from an object that is not in view. */
export function isLoose(view: View, manifest: Manifest): boolean {
  if (manifest.partial || versionFieldOf(manifest) || !configuresComponents(manifest)) return false;
  return manifest.isKops ? !clusterOf(view, manifest) : usersOf(view, manifest).length === 0;
}

export function trackOf(view: View, leader: Manifest): Track {
  const members = new Set([leader]);
  const cluster = clusterOf(view, leader);
  if (cluster && controlPlaneOf(view, cluster) === leader) members.add(cluster);
  // The loop also visits the members that it adds, and so goes on from a class to its templates.
  for (const member of members) {
    const groups = member.isKops && member.kind === "Cluster" ? membersOf(view, member, "InstanceGroup") : [];
    const named = referencesOf(member).flatMap((reference) => resolve(view, member, reference) ?? []);
    for (const other of [...groups, ...named]) if (!isLeader(view, other)) members.add(other);
    for (const layer of layersOf(view, member)) if (member.partial || !statesVersion(layer)) members.add(layer);
  }
  return { leader, members };
}

/** The objects whose tracks an object is in. */
export function leadersOf(view: View, manifest: Manifest): Manifest[] {
  const reached = new Set([manifest]);
  for (const one of reached) {
    if (isLeader(view, one)) continue;
    const above = one.isKops ? [clusterOf(view, one)] : [controlPlaneOf(view, one), ...usersOf(view, one)];
    for (const other of [...above, ...layersOf(view, one)]) if (other) reached.add(other);
  }
  return [...reached].filter((one) => isLeader(view, one));
}
