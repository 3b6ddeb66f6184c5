import { defineRule, kops } from "../../../api";
import { checkTable } from "../../../constraints/check-table";

export const karpenterGroup = defineRule({
  id: "kops/karpenter-group",
  severity: "error",
  summary: "A group that Karpenter manages has a role, size or image that Karpenter cannot use.",
  why: "kOps turns such a group into Karpenter's own objects, which hold only workers, and where a minSize asks for static capacity.",
  link: "https://kops.sigs.k8s.io/operations/karpenter/#karpenter-managed-instancegroups",
  example: { kind: "InstanceGroup", bad: "spec: {role: Bastion, manager: Karpenter}", good: "spec.role: Node" },
  appliesTo: kops("InstanceGroup"),
  check: checkTable("kops/karpenter-group"),
});
