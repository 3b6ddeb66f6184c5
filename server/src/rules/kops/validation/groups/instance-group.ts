import { defineRule, kops } from "../../../api";
import { checkTable } from "../../../constraints/check-table";

export const instanceGroup = defineRule({
  id: "kops/instance-group",
  severity: "error",
  summary: "An instance group lacks a required field, or has a malformed one.",
  why: "kOps validates each group when it is stored, and again with its defaults when the cluster is updated. Checks that depend on the cloud are made only while the Cluster is in view.",
  link: "https://kops.sigs.k8s.io/instance_groups/#the-instancegroup-resource",
  example: { kind: "InstanceGroup", bad: "spec.role: null", good: "spec.role: Node" },
  appliesTo: kops("InstanceGroup"),
  check: checkTable("kops/instance-group"),
});
