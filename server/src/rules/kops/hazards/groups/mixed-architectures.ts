import {
  architectureOfImage,
  architectureOfType,
  atLeast,
  defineRule,
  kops,
  listed,
  manualFix,
  oldestRelease,
  remove,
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
    const types = group.get("spec.mixedInstancesPolicy.instances").children.flatMap((value) => {
      const architecture = value.isConditional ? undefined : architectureOfType(value.string ?? "");
      return architecture ? { value, architecture } : [];
    });
    if (new Set(types.map(({ architecture }) => architecture)).size < 2) return;
    const wanted =
      architectureOfImage(group.get("spec.image").string ?? "") ??
      architectureOfType(group.get("spec.machineType").string ?? "") ??
      types[0]?.architecture;
    const strays = types.filter(({ architecture }) => architecture !== wanted).map(({ value }) => value);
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
