import { aboutChange, atLeast, describeChange, kops } from "../../../api";
import { defineEditRule, kubernetesOf, moveOf } from "../edit-rule";

export const versionDowngrade = defineEditRule({
  id: "kops/version-downgrade",
  severity: "warning",
  summary: "An edit lowers kubernetesVersion to an earlier minor.",
  why: "kOps accepts it, but an older API server may be unable to read what a newer one has stored, and is older than the kubelets while the cluster rolls.",
  steps: ["Restore the etcd backup from before the upgrade, or build a new cluster on the older version."],
  link: "https://kubernetes.io/releases/version-skew-policy/",
  example: { before: "spec.kubernetesVersion: 1.34.1", bad: "spec.kubernetesVersion: 1.33.5" },
  appliesTo: kops("Cluster"),

  checkEdit(edit, { report }) {
    const move = moveOf(edit, kubernetesOf);
    if (!move || atLeast(move.to, move.from)) return;
    const version = edit.field("spec.kubernetesVersion");
    report({
      ...aboutChange(version),
      message: `If the cluster has run ${move.from}, the older API server may be unable to read its data: ${describeChange(version)}, and Kubernetes does not support downgrades. Have an etcd backup from before the upgrade.`,
    });
  },
});
