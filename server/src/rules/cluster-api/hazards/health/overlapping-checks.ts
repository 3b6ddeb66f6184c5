import { isDeepStrictEqual } from "node:util";
import {
  areInOneCluster,
  clusterApi,
  defineRule,
  inOrder,
  type Manifest,
  type Pool,
  requirementsOf,
  selects,
} from "../../../api";
import { namesakesOf } from "../machines/namesakes";
import { HEALTH_GUIDE, selectorOf, targetsOf } from "./targets";

export const overlappingHealthChecks = defineRule({
  id: "cluster-api/overlapping-health-checks",
  severity: "warning",
  summary: "Two health checks select the same machines.",
  why: "Each writes its own verdict on the Machine and counts against its own limit, so they can disagree about a repair.",
  link: HEALTH_GUIDE,
  example: {
    kind: "MachineDeployment",
    bad: "metadata.name: workers\nspec: {clusterName: main, template: {metadata: {labels: {pool: a}}}}\n---\nkind: MachineHealthCheck cluster.x-k8s.io/v1beta1\nspec: {clusterName: main, selector: {matchLabels: {pool: a}}}\n---\nkind: MachineHealthCheck cluster.x-k8s.io/v1beta1\nmetadata.name: other\nspec: {clusterName: main, selector: {matchLabels: {cluster.x-k8s.io/deployment-name: workers}}}",
    good: 'kind: MachineHealthCheck\nmetadata.name: other\nspec.selector.matchLabels["cluster.x-k8s.io/deployment-name"]: gpu',
  },
  appliesTo: clusterApi("MachineHealthCheck"),

  check(check, { report, workspace }) {
    const own = requirementsOf(check);
    const { checks, checksByPool } = namesakesOf(workspace, check);
    if (!own?.length || checks.length < 2) return;
    const { pools } = targetsOf(workspace, check);
    const checksOf = (pool: Pool): Manifest[] =>
      // The control plane is not in the index.
      checksByPool().get(pool) ??
      checks.filter((other) => {
        const theirs = requirementsOf(other);
        return theirs?.length && selects(theirs, pool);
      });
    const rivals =
      pools.length > 0
        ? pools.flatMap(checksOf)
        : checks.filter((other) => isDeepStrictEqual(own, requirementsOf(other)));
    const other = inOrder([...new Set(rivals)]).find(
      (candidate) => candidate.name !== check.name && areInOneCluster(workspace, check, candidate),
    );
    if (!other) return;
    report({
      at: selectorOf(check),
      message: `${other.title} selects some of the same machines, and the two can disagree about a repair. Give each machine one check.`,
      related: [{ at: selectorOf(other), message: "The other selector." }],
    });
  },
});
