import { asUnsafe, clusterApi, defineRule, placesIn } from "../../../api";
import { notAllowed } from "../../../constraints/value-checks";
import { HEALTH_GUIDE } from "./targets";

const STATUSES = ["True", "False", "Unknown"];

export const conditionNeverMatches = defineRule({
  id: "cluster-api/condition-never-matches",
  severity: "warning",
  summary: "A health check waits for a status that no Node condition ever has.",
  why: "Any text is admitted, but a condition is only ever True, False or Unknown, with that capital letter.",
  link: HEALTH_GUIDE,
  example: {
    kind: "MachineHealthCheck cluster.x-k8s.io/v1beta1",
    bad: 'spec.unhealthyConditions: [{status: "false"}]',
    good: 'spec.unhealthyConditions: [{status: "False"}]',
  },
  appliesTo: clusterApi("MachineHealthCheck", "Cluster", "ClusterClass"),

  check(manifest, { report }) {
    for (const status of placesIn(manifest, "HealthCheck.checks.unhealthyNodeConditions[].status")) {
      if (!status.string || STATUSES.includes(status.string)) continue;
      const { message, fixes } = notAllowed(status, STATUSES);
      report({
        at: status,
        message: `This condition never matches: ${message}`,
        // Once it matches, machines may be replaced.
        fixes: asUnsafe(fixes),
      });
    }
  },
});
