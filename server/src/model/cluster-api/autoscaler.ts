import type { Value } from "../../syntax/value";
import type { Manifest } from "../../workspace/index/manifest";
import { placesIn } from "./fields";
import { AUTOSCALER_MAX, AUTOSCALER_MIN } from "./metadata-keys";

interface Group {
  min: Value;
  max: Value;
  /**
   * Undefined for a class, which has no replicas, and for a topology's deployments, where a rule about admission
   * reports them.
   */
  replicas?: Value;
}

export const POOL_KINDS = ["MachineDeployment", "MachineSet", "MachinePool"];

export function groupsIn(manifest: Manifest): Group[] {
  const group = (holder: Value, replicas?: Value): Group => ({
    min: holder.get(["metadata", "annotations", AUTOSCALER_MIN]),
    max: holder.get(["metadata", "annotations", AUTOSCALER_MAX]),
    replicas,
  });
  if (POOL_KINDS.includes(manifest.kind)) return [group(manifest.root, manifest.get("spec.replicas"))];
  return [
    ...["TopologyMachineDeployment", "MachineDeploymentClass", "MachinePoolClass"].flatMap((type) =>
      placesIn(manifest, type).map((holder) => group(holder)),
    ),
    ...placesIn(manifest, "TopologyMachinePool").map((pool) => group(pool, pool.get("replicas"))),
  ];
}

export const sizeOf = ({ string }: Value): number => (/^\d+$/.test(string ?? "") ? Number(string) : Number.NaN);
