import {
  CONTROL_PLANE_LABEL,
  type Manifest,
  percentOf,
  placesIn,
  requirementsOf,
  type Value,
  type View,
} from "../../../api";
import { targetsOf } from "./targets";

export const REPAIR_LIMIT = "remediation.triggerIf.unhealthyLessThanOrEqualTo";

interface Limit {
  limit: Value;
  /** How many machines the check watches, where that is known. */
  size?: number;
  isControlPlane: boolean;
}

function limitOfCheck(view: View, check: Manifest): Omit<Limit, "limit"> {
  const { pools, isExact } = targetsOf(view, check);
  const size = pools.reduce((sum, pool) => sum + (pool.size ?? Number.NaN), 0);
  const asksForControlPlane = requirementsOf(check)?.some(
    ({ key, isNegated }) => key.startsWith(CONTROL_PLANE_LABEL) && !isNegated,
  );
  return {
    size: isExact && pools.length > 0 && !Number.isNaN(size) ? size : undefined,
    // A selector that a template hides may be the control plane's.
    isControlPlane:
      asksForControlPlane !== false ||
      (pools.length > 0 && pools.every(({ labels }) => labels.has(CONTROL_PLANE_LABEL))),
  };
}

/** The limits in an object that are in force: a range outranks them. */
export function limitsIn(view: View, manifest: Manifest, isWanted: (limit: Value) => boolean): Limit[] {
  return placesIn(manifest, "HealthCheck").flatMap((check) => {
    const limit = check.get(REPAIR_LIMIT);
    const isInForce =
      check.get("remediation.triggerIf.unhealthyInRange").isAbsent && check.get("enabled").boolean !== false;
    if (!isInForce || !isWanted(limit)) return [];
    if (manifest.kind === "MachineHealthCheck") return { limit, ...limitOfCheck(view, manifest) };
    return { limit, size: check.sibling("replicas").number, isControlPlane: check.path.includes("controlPlane") };
  });
}

export const shareOf = (limit: Value): number => percentOf(limit) ?? 0;
