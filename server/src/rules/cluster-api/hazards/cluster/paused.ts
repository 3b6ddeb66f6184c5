import { defineRule, isClusterApiObject, manualFix, remove } from "../../../api";
import { differencesIn } from "../templates/differences";

export const paused = defineRule({
  id: "cluster-api/paused",
  severity: "warning",
  summary: "An object is paused, so its controllers leave it alone.",
  why: "Edits are stored and nothing acts on them, and a deletion hangs. Ending the pause applies all of them at once.",
  link: "https://github.com/kubernetes-sigs/cluster-api-provider-aws/issues/4584",
  example: { bad: "spec.paused: true", good: "spec.paused: null" },
  watches: { "cluster-api": ["Cluster.spec.paused"] },
  supersedes: ["cluster-api/metadata-value"],
  appliesTo: isClusterApiObject,

  check(manifest, context) {
    const annotation = manifest.annotation("cluster.x-k8s.io/paused");
    const field = manifest.get("spec.paused");
    const isWholeCluster = manifest.kind === "Cluster" && field.boolean === true;
    const at = isWholeCluster ? field : annotation;
    if (!at.isSet) return;
    const { baseline } = context;
    const waiting =
      baseline && differencesIn("spec", manifest, baseline).find(({ pattern }) => pattern !== "spec.paused");
    const subject = isWholeCluster
      ? "This Cluster and all its objects are paused"
      : `This ${manifest.kind} is paused, whatever the annotation's value`;
    const edits = waiting ? `the edit to ${waiting.now.name} does nothing` : "edits do nothing";
    context.report({
      at,
      message: `${subject}. Until the pause ends, ${edits} and a deletion hangs.`,
      fixes: [manualFix("End the pause", remove(at))],
    });
  },
});
