import { aboutChange, atLeast, describeChange, dnsTypeOf, kops, usesGossip } from "../../../api";
import { defineEditRule, kopsMoveOf } from "../edit-rule";

export const gossipRemoved = defineEditRule({
  id: "kops/gossip-removed",
  severity: "warning",
  summary: "An edit switches a gossip cluster to no DNS in one step.",
  why: "Nodes that are not yet replaced still look for the API through gossip, and lose it. kOps 1.36 takes the workers off gossip first, and 1.37 drops gossip.",
  steps: [
    "Upgrade to kOps 1.36 and run kops reconcile cluster --yes with the DNS type unchanged.",
    "Set topology.dns.type to None, and reconcile again.",
  ],
  link: "https://github.com/kubernetes/kops/blob/master/docs/gossip.md",
  example: { before: "spec.topology: null", bad: "metadata.name: prod.k8s.local\nspec.topology.dns.type: None" },
  watches: { kops: ["DNSSpec.type"] },
  appliesTo: kops("Cluster"),

  checkEdit(edit, { report, target }) {
    if (!usesGossip(edit.old) || dnsTypeOf(edit.now) !== "None") return;
    const type = edit.field("spec.topology.dns.type");
    const isPrepared = atLeast(kopsMoveOf(edit, target).from, "1.36");
    const cause = `${describeChange(type)}, which ends gossip.`;
    const message = isPrepared
      ? `${cause} That is the documented migration once kOps 1.36 has reconciled the cluster with gossip still on; do that first.`
      : `Nodes that are not yet replaced lose the API: ${cause} Reconcile the cluster with kOps 1.36 first, then make this edit.`;
    report({
      ...aboutChange(type),
      severity: isPrepared ? "info" : "warning",
      message,
    });
  },
});
