import {
  clusterApi,
  compareItems,
  counterpartOf,
  defineRule,
  fieldOf,
  groupsOf,
  type Manifest,
  manualFix,
  putBack,
  quote,
  usersOf,
  WORKER_LISTS,
} from "../../../api";
import { POOL_REPLACEMENT_STEPS } from "./topology-pool-removed";

export const workerClassRemovedEarly = defineRule({
  id: "cluster-api/worker-class-removed-early",
  severity: "warning",
  summary: "A worker class is removed in the same change as the last pool that uses it.",
  why: "The class is checked against the Clusters as they are stored, so if it is applied first, it is refused as still in use.",
  steps: POOL_REPLACEMENT_STEPS,
  link: "https://github.com/kubernetes-sigs/cluster-api/issues/11932",
  example: {
    kind: "ClusterClass",
    before:
      "spec.workers.machineDeployments: [{class: small}, {class: large}]\n---\nkind: Cluster\nspec.topology.workers.machineDeployments: [{name: a, class: small}, {name: b, class: large}]",
    bad: "spec.workers.machineDeployments: [{class: large}]\n---\nkind: Cluster\nspec.topology: {classRef: {name: main}, workers: {machineDeployments: [{name: b, class: large}]}}",
    good: "spec.workers.machineDeployments: [{class: large}, {class: small}]",
  },
  appliesTo: clusterApi("ClusterClass"),

  check(clusterClass, { report, baseline, before, workspace }) {
    if (!baseline) return;
    for (const list of WORKER_LISTS) {
      const classes = fieldOf({ now: clusterClass.root, old: baseline.root }, `spec.workers.${list}`);
      for (const workerClass of compareItems(classes, "class").removed) {
        const name = workerClass.get("class").string;
        const uses = (cluster: Manifest | undefined): boolean =>
          cluster !== undefined && groupsOf(cluster, list).some((pool) => pool.get("class").string === name);
        const users = usersOf(before, baseline).filter(uses);
        // Admission's own rule speaks where a Cluster goes on using the class.
        if (!users[0] || users.some((user) => uses(counterpartOf(user, before, workspace)))) continue;
        report({
          at: classes.now,
          message: `This update is refused until the pool in ${users[0].title} is gone, since its worker class ${quote(name)} goes in the same change. Remove the class in a later change.`,
          change: [name, null],
          fixes: [manualFix(`Put worker class ${quote(name)} back`, putBack(classes.now, workerClass))],
        });
      }
    }
  },
});
