import {
  atLeast,
  defineRule,
  kops,
  listed,
  machinesIn,
  manualFix,
  oldestRelease,
  remove,
  straysOf,
} from "../../../api";

export const mixedArchitectures = defineRule({
  id: "kops/mixed-architectures",
  severity: "error",
  summary: "A mixed instances policy lists both Arm and x86 machine types.",
  why: "A group has one image, so some of the types cannot boot it. kOps refuses the group from 1.21, once it has looked the types up in the cloud.",
  steps: ["Split the group: one for each architecture, each with its own image."],
  link: "https://github.com/kubernetes/kops/issues/10726",
  example: {
    kind: "InstanceGroup",
    bad: "spec: {machineType: m5.large, mixedInstancesPolicy: {instances: [m6g.large, m5.large, a1.large]}}",
    good: "spec.mixedInstancesPolicy.instances: [m5.large]",
  },
  watches: { kops: ["InstanceGroupSpec.mixedInstancesPolicy.instances"] },
  appliesTo: kops("InstanceGroup"),

  check(group, { report, target }) {
    const [machines] = machinesIn(group);
    const found = machines && group.get("spec.mixedInstancesPolicy").isSet ? straysOf("aws", machines) : undefined;
    if (!found?.isMixed) return;
    const { wanted } = found;
    const strays = found.strays.filter(({ key }) => typeof key === "number");
    const names = listed(
      strays.map(({ string = "" }) => string),
      "and",
    );
    if (!strays[0]) return;
    report({
      at: strays[0],
      severity: atLeast(oldestRelease(target), "1.21") ? "error" : "warning",
      message: `${names} cannot boot the same image as the ${wanted} types of this group. Give each architecture a group of its own.`,
      fixes: [manualFix(`Remove ${names}`, ...strays.toReversed().map((value) => remove(value)))],
    });
  },
});
