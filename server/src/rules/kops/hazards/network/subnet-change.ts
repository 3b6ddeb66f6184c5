import {
  aboutChange,
  append,
  type Context,
  cloudOf,
  compareItems,
  describeChange,
  type Fix,
  fieldOf,
  isUnset,
  kops,
  manualFix,
  matchIn,
  membersOf,
  networkTextOf,
  overlaps,
  parseCidr,
  quote,
  rangeAt,
  restore,
  type Value,
  type Versions,
} from "../../../api";
import { defineEditRule, type ObjectEdit } from "../edit-rule";

const isMadeByKops = (subnet: Value): boolean => isUnset(subnet.get("id"));

const placeOf = (subnet: Value): string => JSON.stringify(["cidr", "zone", "type"].map((key) => subnet.get(key).text));

/** A zone has room for just one Utility subnet. */
function asNewSubnet(list: Value, subnet: Versions): Fix[] {
  const cidr = fieldOf(subnet, "cidr");
  const [from, to] = [parseCidr(cidr.old.string), parseCidr(cidr.now.string)];
  const name = `${subnet.now.get("name").string}-2`;
  const isTaken = list.children.some((other) => other.get("name").string === name);
  if (!from || !to || overlaps(from, to) || isTaken || subnet.now.get("type").string === "Utility") return [];
  const copy = Object.assign({}, subnet.now.data, { name });
  return [manualFix(`Add the range as a new subnet ${quote(name)}`, restore(cidr.now, cidr.old), append(list, copy))];
}

function checkRange(list: Value, subnet: Versions, { report }: Context): void {
  const cidr = fieldOf(subnet, "cidr");
  const [from, to] = [networkTextOf(rangeAt(cidr.old)), networkTextOf(rangeAt(cidr.now))];
  if (!from || !to || from === to || !isMadeByKops(subnet.now)) return;
  report({
    ...aboutChange(cidr, ...asNewSubnet(list, subnet)),
    message: `Every update then fails: ${describeChange(cidr)}, which an existing subnet cannot do. Add a subnet under a new name, and move the groups there.`,
  });
}

function reportRename({ now: cluster }: ObjectEdit, name: Versions, { report, workspace }: Context): void {
  const uses = [
    ...membersOf(workspace, cluster, "InstanceGroup").flatMap((group) => group.root.each("spec.subnets[]")),
    ...cluster.root.each("spec.api.loadBalancer.subnets[].name"),
  ].filter(({ string }) => string === name.now.string);
  report({
    ...aboutChange(name),
    message: `Subnet ${quote(name.old.string)} is renamed. kOps finds its subnets by name, so it tries to create a second one while the old one stays. Keep the name, or add a subnet with a range of its own and move the groups there.`,
    fixes: [
      manualFix(
        `Revert the name to ${quote(name.old.string)}`,
        ...[name.now, ...uses].map((use) => restore(use, name.old)),
      ),
    ],
  });
}

export const subnetChange = defineEditRule({
  id: "kops/subnet-change",
  severity: "warning",
  summary: "An edit changes the range or the name of an existing subnet on AWS.",
  why: "A subnet's range cannot change, and kOps knows a subnet by its name. It saves the spec, and then updates fail, which blocks unrelated work too.",
  steps: [
    "Add a subnet with a new name and a range of its own, and update the cluster.",
    "Move the instance groups to it and roll them.",
    "Remove the old subnet.",
  ],
  link: "https://github.com/kubernetes/kops/issues/1333",
  example: {
    before: "spec.subnets: [{name: a, cidr: 172.20.32.0/19}]",
    bad: "spec.subnets: [{name: a, cidr: 172.20.64.0/19}]",
    good: "spec.subnets: [{name: a, cidr: 172.20.32.0/19}, {name: a-2, cidr: 172.20.64.0/19}]",
  },
  watches: { kops: ["ClusterSubnetSpec.cidr", "ClusterSubnetSpec.name"] },
  appliesTo: kops("Cluster"),

  checkEdit(edit, context) {
    if (cloudOf(edit.now) !== "aws") return;
    const list = edit.field("spec.subnets");
    const { kept, added, removed } = compareItems(list);
    for (const subnet of kept) checkRange(list.now, subnet, context);
    const successorOf = matchIn(added.filter(isMadeByKops), placeOf);
    for (const old of removed.filter(isMadeByKops)) {
      const now = successorOf(old);
      if (now) reportRename(edit, fieldOf({ now, old }, "name"), context);
    }
  },
});
