import { isDeepStrictEqual } from "node:util";
import type { Manifest } from "../../../../workspace/manifest";
import { inOrder } from "../../../../workspace/relations";
import { clusterApi, defineRule } from "../../../rule";
import { areInOneCluster, requirementsOf, selects } from "../machines/pools";
import { HEALTH_GUIDE, selectorOf, targetsOf } from "./targets";

export const overlappingHealthChecks = defineRule({
  id: "cluster-api/overlapping-health-checks",
  severity: "warning",
  summary: "Two health checks select the same machines.",
  why: "Each writes its own verdict on the Machine and counts against its own limit, so they can disagree about a repair.",
  link: HEALTH_GUIDE,
  appliesTo: clusterApi("MachineHealthCheck"),

  check(check, { report, workspace }) {
    const own = requirementsOf(check);
    if (!own?.length || check.clusterName === undefined) return;
    const others = workspace
      .claiming(check.clusterName)
      .filter(({ kind, name }) => kind === check.kind && name !== check.name);
    if (others.length === 0) return;
    const { pools } = targetsOf(workspace, check);
    const overlaps = (other: Manifest): boolean => {
      const theirs = requirementsOf(other);
      if (!theirs?.length) return false;
      return pools.length > 0 ? pools.some((pool) => selects(theirs, pool)) : isDeepStrictEqual(own, theirs);
    };
    const other = inOrder(others.filter(overlaps)).find((candidate) => areInOneCluster(workspace, check, candidate));
    if (!other) return;
    report({
      at: selectorOf(check),
      message: `${other.title} selects some of the same machines, and the two can disagree about a repair. Give each machine one check.`,
      related: [{ at: selectorOf(other), message: "The other selector." }],
    });
  },
});
