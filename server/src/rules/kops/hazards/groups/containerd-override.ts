import { defineRule, kops, manualFix, remove } from "../../../api";
import { containerdSetting } from "./containerd";

export const containerdOverride = defineRule({
  id: "kops/containerd-override",
  severity: "warning",
  summary: "containerd.configOverride stands beside settings that it cancels.",
  why: "The override replaces the whole generated configuration, so registryMirrors and configAdditions are never written.",
  steps: ["Express the override's settings as configAdditions and remove it, or write everything into the override."],
  link: "https://github.com/kubernetes/kops/issues/12916",
  example: {
    kind: "InstanceGroup",
    bad: "spec.containerd: {registryMirrors: {docker.io: [https://mirror.example.com]}, configOverride: version = 3}",
    good: "spec.containerd.configOverride: null",
  },
  watches: { kops: ["ClusterSpec.containerd.configOverride", "InstanceGroupSpec.containerd.configOverride"] },
  appliesTo: kops("Cluster", "InstanceGroup"),

  check(manifest, context) {
    for (const key of ["registryMirrors", "configAdditions"]) {
      const setting = manifest.get(`spec.containerd.${key}`);
      const override = setting.children.length > 0 ? containerdSetting(manifest, "configOverride", context) : undefined;
      if (!override?.string) continue;
      context.report({
        at: setting,
        on: "key",
        message: `${setting.name} has no effect, because ${override.name} replaces the whole generated configuration. Use configAdditions in place of the override, or write these settings into it.`,
        related: [{ at: override, message: "The override is here." }],
        fixes: [
          manualFix(`Remove ${override.name}`, remove(override)),
          manualFix(`Remove ${setting.name}`, remove(setting)),
        ],
      });
    }
  },
});
