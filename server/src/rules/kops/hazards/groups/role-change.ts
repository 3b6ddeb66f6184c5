import { aboutChange, describeChange, kops, roleOf } from "../../../api";
import { defineEditRule, moveOf } from "../edit-rule";

export const roleChange = defineEditRule({
  id: "kops/role-change",
  severity: "warning",
  summary: "An edit changes the role of an existing instance group.",
  why: "kOps accepts the edit, but a role decides a group's cloud resources, permissions and certificates, and nothing migrates its running machines.",
  steps: ["Create a group with the new role under a new name, and remove the old one with kops delete instancegroup."],
  link: "https://kops.sigs.k8s.io/instance_groups/",
  example: { kind: "InstanceGroup", before: "spec.role: Node", bad: "spec.role: Bastion" },
  watches: { kops: ["InstanceGroupSpec.role"] },
  appliesTo: kops("InstanceGroup"),

  checkEdit(edit, { report }) {
    if (!moveOf(edit, roleOf)) return;
    const role = edit.field("spec.role");
    report({
      ...aboutChange(role),
      message: `The running machines keep the old role, and the cluster loses it when they are replaced: ${describeChange(role)}. Create a new group for the new role instead.`,
    });
  },
});
