import {
  clusterApi,
  compareItems,
  counted,
  defineRule,
  fieldOf,
  manualFix,
  putBack,
  quote,
  revert,
  WORKER_LISTS,
} from "../../../api";

export const POOL_REPLACEMENT_STEPS = [
  "Add the new pool, and wait until its nodes are ready.",
  "Remove the old pool in a later change.",
  "Remove its worker class last.",
];

export const topologyPoolRemoved = defineRule({
  id: "cluster-api/topology-pool-removed",
  severity: "warning",
  summary: "An edit renames or removes a worker pool of a topology.",
  why: "A pool is known by its name. The old one is deleted with all its nodes at once, without waiting for any new ones.",
  steps: POOL_REPLACEMENT_STEPS,
  link: "https://github.com/kubernetes-sigs/cluster-api/pull/7403",
  example: {
    before: "spec.topology.workers.machineDeployments: [{name: a}]",
    bad: "spec.topology.workers.machineDeployments: [{name: b}]",
    good: "spec.topology.workers.machineDeployments: [{name: b}, {name: a}]",
  },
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
            ? `This deletes the old pool and ${nodes} at once, without waiting for the new ones: pool ${quote(old.string)} becomes ${quote(now.string)}. Keep both until the new one is ready.`
            : `This deletes ${nodes} at once: pool ${quote(old.string)} is removed.`,
          change: [old.string, now?.string ?? null],
          fixes: now
            ? [manualFix("Keep both pools", putBack(pools.now, pool)), revert({ now, old })]
            : [manualFix(`Put pool ${quote(old.string)} back`, putBack(pools.now, pool))],
        });
      }
    }
  },
});
