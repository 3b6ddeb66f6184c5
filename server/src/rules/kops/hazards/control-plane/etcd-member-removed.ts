import { counted, kops, listed, manualFix, matchIn, putBack, quote, restore, type Value } from "../../../api";
import { defineEditRule } from "../edit-rule";
import { memberChangesOf } from "./etcd-members";

const namesOf = (members: Value[]): string[] => members.map((member) => quote(member.get("name").string));

const groupOf = (member: Value): string | undefined => member.get("instanceGroup").text;

export const etcdMemberRemoved = defineEditRule({
  id: "kops/etcd-member-removed",
  severity: "warning",
  summary: "An edit removes or renames a member of an etcd cluster.",
  why: "The member leaves the manifest but stays in etcd's own peer list. Quorum is lost at once if half or more go, and otherwise at the next restart of the control plane.",
  steps: [
    "Take an etcd backup.",
    "Remove one member at a time from etcd itself, with etcdctl member remove, and keep a majority up throughout.",
    "Then remove it from the manifest, and delete its instance group and volumes.",
  ],
  link: "https://github.com/kubernetes/kops/issues/16971",
  example: {
    before: "spec.etcdClusters[0].etcdMembers[0].name: a",
    bad: "spec.etcdClusters: [{name: main, etcdMembers: [{name: b}]}]",
  },
  watches: { kops: ["EtcdClusterSpec.etcdMembers", "EtcdMemberSpec.name"] },
  appliesTo: kops("Cluster"),

  checkEdit(edit, { report }) {
    for (const { list, kept, added, removed } of memberChangesOf(edit)) {
      if (removed.length === 0) continue;
      const successorOf = matchIn(added, groupOf);
      const renamed = removed.map(successorOf).find(Boolean);
      const effect =
        removed.length >= kept.length ? "etcd loses quorum at once" : "The next control-plane restart can cost quorum";
      const restoring = removed.map((member) => {
        const successor = successorOf(member);
        return successor ? restore(successor.get("name"), member.get("name")) : putBack(list.now, member);
      });
      report({
        at: renamed?.get("name") ?? list.now,
        message: `${effect}, since this removes ${listed(namesOf(removed), "and")} from an etcd cluster of ${counted(list.old.children.length, "member")}${renamed ? " (a rename is a removal)" : ""} but not from its peer list. Take a backup and remove it from etcd itself first.`,
        change: [namesOf(list.old.children), namesOf(list.now.children)],
        fixes: [manualFix("Restore the members", ...restoring)],
      });
    }
  },
});
