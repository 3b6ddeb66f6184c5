import { defineExpansionRule } from "../api";

export const objectRemoved = defineExpansionRule({
  id: "cluster-api/object-removed",
  severity: "warning",
  summary: "An edit renames or removes a Cluster, control plane or pool, or moves it to another namespace.",
  why: "An object is known by its kind, namespace and name. Helm, and Flux or Argo CD with pruning, delete one that is no longer among the manifests, and Cluster API then deletes its machines. A new `namePrefix`, or an entry dropped from `resources` or a chart's values, does the same.",
  steps: [
    "To replace a pool, add the new one, wait until its nodes are ready, and remove the old one in a later change.",
    "A Cluster or control plane cannot be renamed. Build a new cluster, and move the workloads there.",
    "To keep an object that leaves the repository, first apply the annotation that turns pruning off for it.",
  ],
  link: "https://fluxcd.io/flux/components/kustomize/kustomizations/#prune",
  example: {
    kind: "Cluster cluster.x-k8s.io/v1beta2",
    before: "metadata.name: prod",
    bad: "metadata.name: production\nspec.paused: false",
  },
});

export const kopsClusterRemoved = defineExpansionRule({
  id: "kops/cluster-removed",
  severity: "warning",
  summary: "An edit renames or removes a kOps Cluster.",
  why: "kOps knows a cluster by its name, and `kops replace` never deletes. The old cluster keeps running with no manifest, and a new name makes a second, empty one. A pipeline that deletes what has left the repository destroys it.",
  steps: [
    "Build the new cluster, and move the workloads there.",
    "Run kops delete cluster NAME --yes for the old one.",
  ],
  link: "https://kops.sigs.k8s.io/cli/kops_delete_cluster/",
  example: { before: "metadata.name: prod.example.com", bad: "metadata.name: production.example.com" },
});
