import { clusterOf, defineRule, kops, type Manifest, membersOf, roleOf, sizesOf, type Value } from "../../../api";

/** CoreDNS tolerates the first, and an agent on the node lifts the others. */
const HARMLESS = /^CriticalAddonsOnly\b|not-?ready|uninitialized|unregistered|startup/i;

const blockingTaintOf = (group: Manifest): Value | undefined =>
  group.root
    .each("spec.taints[]")
    .find(({ string = "", isConditional }) => !isConditional && /:No\w+$/.test(string) && !HARMLESS.test(string));

export const pendingDns = defineRule({
  id: "kops/pending-dns",
  severity: "warning",
  summary: "Every group of workers is tainted, so CoreDNS has nowhere to run.",
  why: "CoreDNS tolerates neither your taints nor the control plane's. Without it no name resolves, and the cluster never validates. This is judged only where the control plane's groups are in view too.",
  link: "https://github.com/kubernetes/kops/pull/12234",
  example: {
    kind: "InstanceGroup",
    bad: "spec.taints: [dedicated=batch:NoSchedule]\n---\nkind: InstanceGroup\nmetadata.name: control-plane\nspec.role: Master\n---\nkind: Cluster",
    good: "kind: Cluster\nspec.kubeDNS.tolerations: [{key: dedicated, operator: Exists}]",
  },
  appliesTo: kops("InstanceGroup"),

  check(group, { workspace, report }) {
    const at = roleOf(group) === "Node" ? blockingTaintOf(group) : undefined;
    const cluster = at && clusterOf(workspace, group);
    if (!cluster || !cluster.get("spec.kubeDNS.tolerations").isAbsent || !cluster.get("spec.karpenter").isAbsent)
      return;
    const groups = membersOf(workspace, cluster, "InstanceGroup");
    const roles = groups.map(roleOf);
    if (!roles.includes("ControlPlane") || roles.includes(undefined)) return;
    const workers = groups.filter((each) => roleOf(each) === "Node" && sizesOf(each).max !== 0);
    if (workers[0] !== group || !workers.every(blockingTaintOf)) return;
    report({
      at,
      message:
        "CoreDNS stays pending, since every group of workers in view is tainted. Leave one untainted, or set kubeDNS.tolerations in the Cluster.",
    });
  },
});
