import { counterpartOf } from "../../../../workspace/baseline";
import type { Manifest } from "../../../../workspace/manifest";
import { usersOf } from "../../../../workspace/relations";
import { compareItems, fieldOf, putBack, revert } from "../../../changes";
import { clusterApi, defineRule, manualFix } from "../../../rule";
import { counted, quote } from "../../../wording";
import { groupsOf, WORKER_LISTS } from "../../admission/topology/workers";

const STEPS = [
  "Add the new pool, and wait until its nodes are ready.",
  "Remove the old pool in a later change.",
  "Remove its worker class last.",
];

export const topologyPoolRemoved = defineRule({
  id: "cluster-api/topology-pool-removed",
  severity: "warning",
  summary: "An edit renames or removes a worker pool of a topology.",
  why: "A pool is known by its name. The old one is deleted with all its nodes at once, without waiting for any new ones.",
  steps: STEPS,
  link: "https://github.com/kubernetes-sigs/cluster-api/pull/7403",
  watches: { "cluster-api": ["TopologyMachineDeployment.name", "TopologyMachinePool.name"] },
  appliesTo: clusterApi("Cluster"),

  check(cluster, { report, baseline }) {
    if (!baseline || !cluster.get("spec.topology").isSet) return;
    for (const list of WORKER_LISTS) {
      const pools = fieldOf({ now: cluster.root, old: baseline.root }, `spec.topology.workers.${list}`);
      const { added, removed } = compareItems(pools);
      for (const [index, pool] of removed.filter((item) => item.get("replicas").number !== 0).entries()) {
        const [old, size] = [pool.get("name"), pool.get("replicas").number];
        const now = added[index]?.get("name");
        const nodes = size === undefined ? "all its nodes" : `its ${counted(size, "node")}`;
        report({
          at: now ?? pools.now,
          message: now
            ? `Pool ${quote(old.string)} becomes ${quote(now.string)}. That deletes the old pool and ${nodes} at once, without waiting for the new ones. Keep both until the new one is ready.`
            : `Pool ${quote(old.string)} is removed. That deletes ${nodes} at once.`,
          change: [old.string, now?.string ?? null],
          fixes: now
            ? [manualFix("Keep both pools", putBack(pools.now, pool)), revert({ now, old })]
            : [manualFix(`Put pool ${quote(old.string)} back`, putBack(pools.now, pool))],
        });
      }
    }
  },
});

export const workerClassRemovedEarly = defineRule({
  id: "cluster-api/worker-class-removed-early",
  severity: "warning",
  summary: "A worker class is removed in the same change as the last pool that uses it.",
  why: "The class is checked against the Clusters as they are stored, so if it is applied first, it is refused as still in use.",
  steps: STEPS,
  link: "https://github.com/kubernetes-sigs/cluster-api/issues/11932",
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
          message: `Worker class ${quote(name)} goes in the same change as its pool in ${users[0].title}. Until that pool is gone, this update is refused. Remove the class in a later change.`,
          change: [name, null],
          fixes: [manualFix(`Put worker class ${quote(name)} back`, putBack(classes.now, workerClass))],
        });
      }
    }
  },
});
