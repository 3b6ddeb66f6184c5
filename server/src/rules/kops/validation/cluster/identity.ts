import { defineRule, kops } from "../../../api";
import { checkTable } from "../../../constraints/check-table";

export const identity = defineRule({
  id: "kops/identity",
  severity: "error",
  summary: "An object lacks its name, cloud or project, or its metadata is malformed.",
  why: "A cluster's name is a DNS name from which kOps derives host names and cloud tags. Its labels and annotations follow the rules of Kubernetes objects.",
  link: "https://kops.sigs.k8s.io/cluster_spec/#the-cluster-resource",
  example: { bad: "metadata.name: null", good: "metadata.name: prod.example.com" },
  appliesTo: kops(),
  check: checkTable("kops/identity"),
});
