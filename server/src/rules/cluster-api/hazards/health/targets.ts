import {
  areInOneCluster,
  controlPlanePool,
  type Manifest,
  type Pool,
  requirementsOf,
  selects,
  type Value,
  type View,
} from "../../../api";
import { bookSource } from "../../links";
import { namesakesOf } from "../machines/namesakes";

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
  const workers = namesakesOf(view, check).candidatesFor(requirements);
  const possible = [
    ...(controlPlane && selects(requirements, controlPlane) !== false ? [controlPlane] : []),
    ...workers.filter(({ owner }) => areInOneCluster(view, check, owner)),
  ];
  const pools = possible.filter((pool) => selects(requirements, pool));
  return { pools, isExact: pools.length === possible.length };
}
