import { defineRule, kops } from "../../../api";
import { checkTable } from "../../../constraints/check-table";

export const nodeSettings = defineRule({
  id: "kops/node-settings",
  severity: "error",
  summary: "A setting for the container runtime, assets, hooks, files or sysctls is incomplete or malformed.",
  why: "kOps checks what it will write to a node before it builds one, in the Cluster and in each instance group.",
  link: "https://kops.sigs.k8s.io/cluster_spec/#hooks",
  example: { bad: "spec.containerRuntime: crio", good: "spec.containerRuntime: containerd" },
  appliesTo: kops("Cluster", "InstanceGroup"),
  check: checkTable("kops/node-settings"),
});
