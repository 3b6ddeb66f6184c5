import { kops, manualFix, networkPluginOf, undo } from "../../../api";
import { defineEditRule, moveOf } from "../edit-rule";

/** With either, kOps installs nothing. */
const SELF_INSTALLED = ["cni", "external"];

export const cniChange = defineEditRule({
  id: "kops/cni-change",
  severity: "warning",
  summary: "An edit swaps the network plugin of a running cluster.",
  why: "Old and new nodes cannot exchange pod traffic during the roll, and kOps never removes the old plugin's DaemonSet. Only leaving kubenet is safe.",
  steps: [
    "Best, build a new cluster and move the workloads.",
    "Or plan downtime: update the cluster, delete the old plugin's DaemonSet, and replace every node at once with kops rolling-update cluster --cloudonly --force --yes.",
  ],
  link: "https://github.com/kubernetes/kops/issues/5776",
  example: { before: "spec.networking: {cni: null, canal: {}}", bad: "spec.networking.cni: {}" },
  watches: { kops: ["ClusterSpec.networking"] },
  appliesTo: kops("Cluster"),

  checkEdit(edit, { report }) {
    const move = moveOf(edit, networkPluginOf);
    if (!move || move.from === "kubenet") return;
    if (SELF_INSTALLED.includes(move.from) && SELF_INSTALLED.includes(move.to)) return;
    const [left, chosen] = [edit.field(`spec.networking.${move.from}`), edit.field(`spec.networking.${move.to}`)];
    report({
      at: chosen.now,
      on: "key",
      message: `Old and new nodes cannot exchange pod traffic, since the network plugin changes from ${left.old.name} to ${chosen.now.name}. Build a new cluster, or plan downtime and replace every node at once.`,
      change: [move.from, move.to],
      fixes: [manualFix(`Revert to ${left.old.name}`, ...undo(left, chosen))],
    });
  },
});
