import { type Minor, minorOf } from "../../base/minors";
import type { Manifest } from "../../workspace/index/manifest";
import type { View } from "../../workspace/index/view";
import { versionFieldOf } from "../../workspace/relations/kubernetes-version";
import { membersOf } from "../../workspace/relations/membership";
import { referencesOf } from "../../workspace/relations/references";
import { resolve } from "../../workspace/relations/relations";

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
