import {
  type Context,
  clusterOf,
  commaSeparated,
  defineRule,
  isUnset,
  kops,
  listed,
  type Manifest,
  membersOf,
  set,
  unsafeFix,
} from "../../../api";

const CGROUP_FIELDS = new Map([
  ["system-reserved", "systemReservedCgroup"],
  ["kube-reserved", "kubeReservedCgroup"],
]);

/** Whether neither this object nor one whose kubelet settings merge with its own can supply a field. */
function isSetNowhere(manifest: Manifest, field: string, { workspace }: Context): boolean {
  const cluster = clusterOf(workspace, manifest);
  if (!cluster) return false;
  const groups = manifest === cluster ? membersOf(workspace, cluster, "InstanceGroup") : [manifest];
  const kubelets = [cluster.get("spec.masterKubelet"), ...[cluster, ...groups].map((each) => each.get("spec.kubelet"))];
  return kubelets.every((kubelet) => isUnset(kubelet.get(field)));
}

export const reservedCgroup = defineRule({
  id: "kops/reserved-cgroup",
  severity: "error",
  summary: "enforceNodeAllocatable enforces a reservation that has no cgroup.",
  why: "kOps passes the list on unchecked, and the kubelet does not start.",
  link: "https://github.com/kubernetes/kops/issues/3576",
  example: {
    bad: '---\nkind: InstanceGroup\nspec.kubelet.enforceNodeAllocatable: "pods,kube-reserved"',
    good: "kind: InstanceGroup\nspec.kubelet.enforceNodeAllocatable: pods",
  },
  watches: { kops: ["KubeletConfigSpec.enforceNodeAllocatable"] },
  appliesTo: kops("Cluster", "InstanceGroup"),

  check(manifest, context) {
    for (const kubelet of manifest.kind === "Cluster" ? ["kubelet", "masterKubelet"] : ["kubelet"]) {
      const enforce = manifest.get(`spec.${kubelet}.enforceNodeAllocatable`);
      const names = commaSeparated(enforce);
      const unmet = [...CGROUP_FIELDS].filter(
        ([name, field]) => names.includes(name) && isSetNowhere(manifest, field, context),
      );
      if (unmet.length === 0) continue;
      const [lacking, fields] = [unmet.map(([name]) => name), unmet.map(([, field]) => field)];
      const rest = names.filter((name) => !lacking.includes(name)).join(",") || "pods";
      context.report({
        at: enforce,
        message: `The kubelet does not start: to enforce ${listed(lacking, "and")} it needs ${listed(fields, "and")}.`,
        fixes: [unsafeFix(`Enforce only ${rest}`, set(enforce, rest))],
      });
    }
  },
});
