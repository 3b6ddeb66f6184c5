import { type Minor, minorOf } from "../../catalog/minors";
import { versionFieldOf } from "../../workspace/kubernetes-version";
import type { Manifest } from "../../workspace/manifest";
import { membersOf } from "../../workspace/membership";
import { referencesOf } from "../../workspace/references";
import { resolve } from "../../workspace/relations";
import type { View } from "../../workspace/view";

/** An object that states a Kubernetes version, and all that moves with it. */
export interface Track {
  leader: Manifest;
  kubernetes: Minor;
  members: Set<Manifest>;
}

export function statedMinorOf(manifest: Manifest): Minor | undefined {
  return manifest.schema && minorOf(versionFieldOf(manifest)?.string);
}

export function trackOf(view: View, leader: Manifest, kubernetes: Minor): Track {
  const members = new Set([leader, ...(leader.isKops ? membersOf(view, leader, "InstanceGroup") : [])]);
  // The set grows as it is read, which takes in the templates of a class too.
  for (const member of members) {
    for (const reference of referencesOf(member)) {
      const found = resolve(view, member, reference);
      if (found && !versionFieldOf(found)?.isWritten) members.add(found);
    }
  }
  return { leader, kubernetes, members };
}
