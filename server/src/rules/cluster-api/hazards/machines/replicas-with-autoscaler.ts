import { clusterApi, defineRule, groupsIn, POOL_KINDS, remove, sizeOf, unsafeFix } from "../../../api";

export const replicasWithAutoscaler = defineRule({
  id: "cluster-api/replicas-with-autoscaler",
  severity: "warning",
  summary: "A pool that the cluster autoscaler sizes also states replicas.",
  why: "Each apply puts the count back and the autoscaler changes it again, so machines come and go. A pool below its minimum is not raised by default.",
  steps: ["Remove replicas. The pool then keeps its present size, held within the autoscaler's range."],
  link: "https://github.com/kubernetes-sigs/cluster-api/issues/7293",
  example: {
    kind: "MachineDeployment",
    bad: 'metadata.annotations: {cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1", cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "3"}\nspec.replicas: 1',
    good: "spec.replicas: null",
  },
  watches: {
    "cluster-api": [
      "MachineDeployment.spec.replicas",
      "MachineSet.spec.replicas",
      "MachinePool.spec.replicas",
      "TopologyMachinePool.replicas",
    ],
  },
  appliesTo: clusterApi(...POOL_KINDS, "Cluster"),

  check(manifest, { report }) {
    for (const { min, max, replicas } of groupsIn(manifest)) {
      if (!min.isWritten || !max.isWritten || replicas?.text === undefined || sizeOf(min) > sizeOf(max)) continue;
      const count = replicas.number ?? Number.NaN;
      const fixes = [unsafeFix("Remove replicas", remove(replicas))];
      if (count < sizeOf(min) || count > sizeOf(max)) {
        const outcome =
          count < sizeOf(min)
            ? "The autoscaler does not by default raise a pool to its minimum"
            : "The autoscaler does not manage the excess";
        report({
          at: replicas,
          fixes,
          message: `${outcome}, and each apply resets the count: replicas is outside the autoscaler's range of ${min.text} to ${max.text}. Remove replicas.`,
        });
      } else if (manifest.kind === "Cluster") {
        report({
          at: replicas,
          fixes,
          message:
            "The topology controller keeps putting replicas back while the autoscaler changes it, so machines come and go. Remove replicas.",
        });
      } else if (manifest.get("metadata.resourceVersion").isAbsent) {
        // An object read from a cluster always has replicas.
        report({
          at: replicas,
          fixes,
          severity: "info",
          message:
            "Each apply resets the count that the autoscaler chose. Remove replicas to leave it to the autoscaler.",
        });
      }
    }
  },
});
