import { set } from "../../../../manifest/edits/edit";
import type { Value } from "../../../../manifest/value";
import type { Manifest } from "../../../../workspace/manifest";
import type { View } from "../../../../workspace/object-index";
import { useFix } from "../../../constraints/value-checks";
import { clusterApi, defineRule, unsafeFix } from "../../../rule";
import { percentOf } from "../../../values";
import { counted } from "../../../wording";
import { placesIn } from "../../fields";
import { CONTROL_PLANE_LABEL } from "../../metadata-keys";
import { requirementsOf } from "../machines/pools";
import { HEALTH_GUIDE, targetsOf } from "./targets";

const LIMIT = "remediation.triggerIf.unhealthyLessThanOrEqualTo";
const USUAL_LIMIT = "40%";
/** Below this, the usual limit rounds down to no machine at all. */
const SMALLEST_LIMITED_POOL = 3;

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
function limitsIn(view: View, manifest: Manifest, isWanted: (limit: Value) => boolean): Limit[] {
  return placesIn(manifest, "HealthCheck").flatMap((check) => {
    const limit = check.get(LIMIT);
    const isInForce =
      check.get("remediation.triggerIf.unhealthyInRange").isAbsent && check.get("enabled").boolean !== false;
    if (!isInForce || !isWanted(limit)) return [];
    if (manifest.kind === "MachineHealthCheck") return { limit, ...limitOfCheck(view, manifest) };
    return { limit, size: check.sibling("replicas").number, isControlPlane: check.path.includes("controlPlane") };
  });
}

const shareOf = (limit: Value): number => percentOf(limit) ?? 0;

const appliesTo = clusterApi("MachineHealthCheck", "Cluster", "ClusterClass");

export const unlimitedRepair = defineRule({
  id: "cluster-api/unlimited-repair",
  severity: "warning",
  summary: "A health check goes on replacing workers however many are unhealthy.",
  why: "When a short network fault makes every node look unhealthy, the whole pool is replaced at once.",
  link: "https://github.com/azimuth-cloud/capi-helm-charts/pull/230",
  watches: { "cluster-api": [`HealthCheck.${LIMIT}`] },
  appliesTo,

  check(manifest, { report, workspace }) {
    const isUnlimited = (limit: Value): boolean =>
      shareOf(limit) >= 100 || (limit.isAbsent && manifest.kind === "MachineHealthCheck");
    for (const { limit, size = Infinity, isControlPlane } of limitsIn(workspace, manifest, isUnlimited)) {
      if (isControlPlane || size < SMALLEST_LIMITED_POOL) continue;
      report({
        at: limit,
        severity: limit.isAbsent ? "info" : "warning",
        message: `${limit.isAbsent ? `Without ${limit.name}` : `With ${limit.name}: ${limit.string}`}, a short network fault has every machine of the pool replaced. A limit such as ${USUAL_LIMIT} stops repairs when too many fail together.`,
        fixes: [unsafeFix(`Set ${limit.name} to ${USUAL_LIMIT}`, set(limit, USUAL_LIMIT))],
      });
    }
  },
});

export const repairLimitRoundsToZero = defineRule({
  id: "cluster-api/repair-limit-rounds-to-zero",
  severity: "warning",
  summary: "A health check's percentage comes to less than one machine.",
  why: "The percentage is rounded down, so the first unhealthy machine is already over the limit and is never repaired.",
  link: HEALTH_GUIDE,
  watches: { "cluster-api": [`HealthCheck.${LIMIT}`] },
  appliesTo,

  check(manifest, { report, workspace }) {
    const isShare = (limit: Value): boolean => shareOf(limit) > 0 && shareOf(limit) < 100;
    for (const { limit, size, isControlPlane } of limitsIn(workspace, manifest, isShare)) {
      // A lone control-plane machine is never repaired, whatever the limit.
      if (!size || size * shareOf(limit) >= 100 || (isControlPlane && size === 1)) continue;
      report({
        at: limit,
        message: `${limit.string} of ${counted(size, "machine")} rounds down to 0, so the first failure switches repair off. Use 1.`,
        fixes: [useFix(limit, 1)],
      });
    }
  },
});
