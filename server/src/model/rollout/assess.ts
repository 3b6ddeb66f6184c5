import { own } from "../../catalog/data";
import { type Assessment, type Change, type Comparison, changesIn } from "./changes";
import { assessBootstrapTemplate, assessMachineOwner } from "./cluster-api";
import { assessCluster, assessGroup } from "./kops";
import { assessClass, assessTopology } from "./topology";

type Assessor = (comparison: Comparison, changes: Change[]) => Assessment | undefined;

const KOPS_ASSESSORS: Record<string, Assessor> = { Cluster: assessCluster, InstanceGroup: assessGroup };

const CLUSTER_API_ASSESSORS: Record<string, Assessor> = {
  Cluster: assessTopology,
  ClusterClass: assessClass,
  KubeadmConfigTemplate: assessBootstrapTemplate,
  KubeadmControlPlane: assessMachineOwner,
  MachineDeployment: assessMachineOwner,
  MachineSet: assessMachineOwner,
};

/** What the edits to an object do to its machines. Undefined where there are none, or its kind governs no machines. */
export function assess(comparison: Comparison): Assessment | undefined {
  const { isKops, kind } = comparison.manifest;
  const changes = changesIn(comparison);
  return changes.length > 0
    ? own(isKops ? KOPS_ASSESSORS : CLUSTER_API_ASSESSORS, kind)?.(comparison, changes)
    : undefined;
}
