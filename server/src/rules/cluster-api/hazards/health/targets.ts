import type { Value } from "../../../../manifest/value";
import type { Manifest } from "../../../../workspace/manifest";
import type { View } from "../../../../workspace/object-index";
import { bookSource } from "../../links";
import {
  areInOneCluster,
  controlPlanePool,
  namesakePools,
  type Pool,
  requirementsOf,
  selects,
} from "../machines/pools";

export const HEALTH_GUIDE = bookSource("tasks/automated-machine-management/healthchecking");

export const selectorOf = (check: Manifest): Value => check.get("spec.selector");

export interface Targets {
  /** The pools in view that the check certainly selects. */
  pools: Pool[];
  /** False where it may select others that are in view. */
  isExact: boolean;
}

export function targetsOf(view: View, check: Manifest): Targets {
  const requirements = requirementsOf(check);
  if (!requirements?.length) return { pools: [], isExact: false };
  const controlPlane = controlPlanePool(view, check);
  const possible = [...(controlPlane ? [controlPlane] : []), ...namesakePools(view, check)].filter(
    (pool) =>
      selects(requirements, pool) !== false && (pool === controlPlane || areInOneCluster(view, check, pool.owner)),
  );
  const pools = possible.filter((pool) => selects(requirements, pool));
  return { pools, isExact: pools.length === possible.length };
}
