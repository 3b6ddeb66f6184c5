import { remove, set } from "../../../../manifest/edits/edit";
import type { Value } from "../../../../manifest/value";
import type { Manifest } from "../../../../workspace/manifest";
import { clusterApi, defineRule, unsafeFix } from "../../../rule";
import { placesIn } from "../../admission/scope";
import { AUTOSCALER_MAX, AUTOSCALER_MIN } from "./pools";

interface Group {
  min: Value;
  max: Value;
  /** Undefined where it is not this rule's to judge: a class has none, and admission refuses it for a topology's deployments. */
  replicas?: Value;
}

const POOL_KINDS = ["MachineDeployment", "MachineSet", "MachinePool"];

function groupsIn(manifest: Manifest): Group[] {
  const group = (holder: Value, replicas?: Value): Group => ({
    min: holder.get(["metadata", "annotations", AUTOSCALER_MIN]),
    max: holder.get(["metadata", "annotations", AUTOSCALER_MAX]),
    replicas,
  });
  if (POOL_KINDS.includes(manifest.kind)) return [group(manifest.root, manifest.get("spec.replicas"))];
  return [
    ...["TopologyMachineDeployment", "MachineDeploymentClass", "MachinePoolClass"].flatMap((type) =>
      placesIn(manifest, type).map((holder) => group(holder)),
    ),
    ...placesIn(manifest, "TopologyMachinePool").map((pool) => group(pool, pool.get("replicas"))),
  ];
}

const sizeOf = ({ string }: Value): number => (/^\d+$/.test(string ?? "") ? Number(string) : Number.NaN);

export const replicasWithAutoscaler = defineRule({
  id: "cluster-api/replicas-with-autoscaler",
  severity: "warning",
  summary: "A pool that the cluster autoscaler sizes also states replicas.",
  why: "Each apply puts the count back and the autoscaler changes it again, so machines come and go. A pool below its minimum is not raised by default.",
  steps: ["Remove replicas. The pool then keeps its present size, held within the autoscaler's range."],
  link: "https://github.com/kubernetes-sigs/cluster-api/issues/7293",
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
          message: `replicas is outside the autoscaler's range of ${min.text} to ${max.text}. ${outcome}, and each apply resets the count. Remove replicas.`,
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

export const autoscalerRange = defineRule({
  id: "cluster-api/autoscaler-range",
  severity: "warning",
  summary: "The autoscaler annotations give no usable range.",
  why: "The cluster autoscaler needs both a minimum and a maximum, in that order, and leaves the pool alone otherwise. Admission checks neither.",
  link: "https://github.com/kubernetes-sigs/cluster-api/pull/7990",
  appliesTo: clusterApi(...POOL_KINDS, "Cluster", "ClusterClass"),

  check(manifest, context) {
    for (const { min, max } of groupsIn(manifest)) {
      if (sizeOf(min) > sizeOf(max)) {
        context.report({
          at: min,
          message: `The autoscaler's minimum of ${min.text} is above its maximum of ${max.text}, so it does not scale this pool.`,
          fixes: [unsafeFix("Swap the minimum and the maximum", set(min, max.data ?? ""), set(max, min.data ?? ""))],
        });
      }
      const [given, lacking] = min.isWritten ? [min, max] : [max, min];
      // In a topology, the class and the Cluster may each give one. A removal or a misspelling has its own finding.
      if (!given.isWritten || !lacking.isAbsent || !POOL_KINDS.includes(manifest.kind)) continue;
      if (context.baseline?.annotation(String(lacking.key)).isWritten) continue;
      context.report({
        at: lacking,
        message: `The autoscaler ignores a pool that has only one size annotation. Add ${lacking.key}.`,
      });
    }
  },
});
