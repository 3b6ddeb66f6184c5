import { own } from "../../catalog/data";
import type { Manifest } from "../../workspace/index/manifest";
import { type Assessment, type Change, type Comparison, changesIn } from "./changes";
import { assessMachineOwner, assessTemplate, isMachineTemplate } from "./cluster-api";
import { assessCluster, assessGroup } from "./kops";
import { tableOf } from "./table";
import { assessClass, assessTopology } from "./topology";

type Assessor = (comparison: Comparison, changes: Change[]) => Assessment | undefined;

const KOPS_ASSESSORS: Record<string, Assessor> = { Cluster: assessCluster, InstanceGroup: assessGroup };

const TOPOLOGY_ASSESSORS: Record<string, Assessor> = { Cluster: assessTopology, ClusterClass: assessClass };

function assessorOf(manifest: Manifest): Assessor | undefined {
  if (manifest.isKops) return own(KOPS_ASSESSORS, manifest.kind);
  if (isMachineTemplate(manifest)) return assessTemplate;
  return tableOf(manifest) && (own(TOPOLOGY_ASSESSORS, manifest.kind) ?? assessMachineOwner);
}

export const governsMachines = (manifest: Manifest): boolean => assessorOf(manifest) !== undefined;

/** What some edits to an object do to its machines. Undefined where there are none, or its kind governs no machines. */
export const assess = (comparison: Comparison, changes = changesIn(comparison)): Assessment | undefined =>
  changes.length > 0 ? assessorOf(comparison.manifest)?.(comparison, changes) : undefined;
