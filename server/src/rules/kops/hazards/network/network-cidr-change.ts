import { aboutChange, isUnset, kops, networkRangeOf, networkTextOf } from "../../../api";
import { defineEditRule, moveOf } from "../edit-rule";

export const networkCidrChange = defineEditRule({
  id: "kops/network-cidr-change",
  severity: "warning",
  summary: "An edit changes the range of the network that kOps created.",
  why: "kOps's validation accepts the edit, but the cloud cannot renumber a network that has subnets and machines in it.",
  steps: ["For more addresses on AWS, add a range to additionalNetworkCIDRs. To renumber, build a new cluster."],
  link: "https://kops.sigs.k8s.io/run_in_existing_vpc/",
  example: { before: "spec.networkCIDR: null", bad: "spec.networkCIDR: 10.0.0.0/16" },
  watches: { kops: ["ClusterSpec.networkCIDR"] },
  appliesTo: kops("Cluster"),

  checkEdit(edit, { report }) {
    const move = moveOf(edit, (cluster) => networkTextOf(networkRangeOf(cluster)));
    // For someone else's network the field only describes what is there.
    if (!move || !isUnset(edit.old.get("spec.networkID"))) return;
    const place = edit.field("spec.networkCIDR");
    report({
      ...aboutChange(place),
      message: `Expect the update to fail: ${place.now.name} changes from ${move.from} to ${move.to}, and an existing network cannot be renumbered. Add a range to additionalNetworkCIDRs, or build a new cluster.`,
    });
  },
});
