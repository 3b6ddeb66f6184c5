import { type Context, defineRule, isUnset, kops, type Manifest, overlapFinder, quote, rangeAt } from "../../../api";
import { checkTable } from "../../../constraints/check-table";
import { alsoAt, subnetsOf } from "../lookup";

/** An existing subnet may be listed twice, once for each type. */
function checkSubnetOverlaps(manifest: Manifest, { report }: Context): void {
  if (manifest.kind !== "Cluster") return;
  const created = subnetsOf(manifest).filter((subnet) => isUnset(subnet.get("id")));
  const ranges = created.flatMap((subnet) => rangeAt(subnet.get("cidr")) ?? []);
  const firstOverlapping = overlapFinder(ranges);
  for (const { at, cidr, text } of ranges) {
    const other = firstOverlapping(cidr);
    if (!other || other.at === at) continue;
    report({
      at,
      message: `${text} overlaps ${other.text} of subnet ${quote(other.at.sibling("name").text)}. kOps lets this through, but the cloud creates only one of them.`,
      related: alsoAt(other.at, "The other subnet."),
    });
  }
}

export const likelyMistake = defineRule({
  id: "kops/likely-mistake",
  severity: "warning",
  summary: "kOps accepts this, but it cannot work as written.",
  why: "Overlapping subnets, an unknown taint effect, two volumes on one device and a negative size all pass validation. They fail later, in the cloud or on the node.",
  link: "https://kops.sigs.k8s.io/tutorial/working-with-instancegroups/#adding-taints-or-labels-to-an-instance-group",
  example: { kind: "InstanceGroup", bad: "spec.taints: [a=b:NoSchedul]", good: "spec.taints: [a=b:NoSchedule]" },
  appliesTo: kops("Cluster", "InstanceGroup"),
  check: checkTable("kops/likely-mistake", checkSubnetOverlaps),
});
