import { set } from "../../../../manifest/edits/edit";
import { CLUSTER_API_CLUSTER_LABEL } from "../../../../workspace/manifest";
import { clusterOf, inOrder } from "../../../../workspace/relations";
import { clusterApi, defineRule, manualFix } from "../../../rule";
import { namesakesOf } from "../machines/namesakes";
import { areInOneCluster, controlPlanePool, NAME_LABELS, requirementsOf } from "../machines/pools";
import { selectorOf, targetsOf } from "./targets";

const MOST_OFFERED = 4;

const isControllerLabel = ({ key }: { key: string }): boolean =>
  key === "machine-template-hash" ||
  (/^(?:topology\.)?cluster\.x-k8s\.io\//.test(key) && key !== CLUSTER_API_CLUSTER_LABEL);

export const healthCheckSelectsNothing = defineRule({
  id: "cluster-api/health-check-selects-nothing",
  severity: "warning",
  summary: "A health check's selector matches no machine of its cluster.",
  why: "The selector is compared with the labels of Machines, not of their deployment or their Nodes. A check that matches none repairs nothing, and says nothing.",
  link: "https://github.com/kubernetes-sigs/cluster-api/issues/2861",
  watches: { "cluster-api": ["MachineHealthCheck.spec.selector"] },
  appliesTo: clusterApi("MachineHealthCheck"),

  check(check, { report, workspace }) {
    const selector = selectorOf(check);
    if (requirementsOf(check)?.some(isControllerLabel) !== false) return;
    const { pools, isExact } = targetsOf(workspace, check);
    if (pools.length > 0 || !isExact) return;
    const cluster = clusterOf(workspace, check);
    const hidesPools = cluster && (!cluster.get("spec.topology").isAbsent || !controlPlanePool(workspace, check));
    const workers = namesakesOf(workspace, check)
      .pools.map(({ owner }) => owner)
      .filter((owner) => areInOneCluster(workspace, check, owner));
    if (hidesPools || workers.length === 0) return;
    report({
      at: selector,
      message: "No machine template of this cluster has these labels, so this check repairs nothing.",
      fixes: inOrder(workers)
        .slice(0, MOST_OFFERED)
        .flatMap(({ kind, title, root }) => {
          const label = NAME_LABELS[kind];
          return label
            ? manualFix(
                `Select the machines of ${title}`,
                set(selector, { matchLabels: { [label]: root.written("metadata.name").data } }),
              )
            : [];
        }),
    });
  },
});
