import {
  atLeast,
  type Context,
  cloudOf,
  defineRule,
  type Fix,
  kops,
  type Minor,
  oldestRelease,
  remove,
  rename,
  set,
  type Target,
  unsafeFix,
  type Value,
} from "../../../api";

function ownDriverFix(driver: Value, target: Target): Fix[] {
  if (!atLeast(target.release, "1.25")) return [];
  const [enabled, managed] = [driver.get("enabled"), driver.get("managed")];
  const title = "Install the driver yourself: set managed to false";
  // Up to kOps 1.28 the driver counts as present only where `enabled` is true.
  if (!atLeast(oldestRelease(target), "1.29")) return [unsafeFix(title, set(managed, false), set(enabled, true))];
  // Renaming keeps the line's comments.
  if (enabled.boolean === false && !managed.isWritten) return [unsafeFix(title, rename(enabled, "managed"))];
  return [unsafeFix(title, set(managed, false), remove(enabled, { keepComments: true }))];
}

/** Up to kOps 1.28 a block replaces the default as a whole. */
function reportLeftOut(driver: Value, { report }: Context): void {
  report({
    at: driver,
    severity: "warning",
    message: `Without enabled: true in ${driver.name}, kOps accepts the cluster but does not install the EBS CSI driver.`,
    releases: { since: "1.22", until: "1.28" },
    fixes: [unsafeFix("Set enabled to true", set(driver.get("enabled"), true))],
  });
}

export const ebsCsiDisabled = defineRule({
  id: "kops/ebs-csi-disabled",
  severity: "error",
  summary: "The EBS CSI driver is switched off although the external cloud controller needs it.",
  why: "The external cloud controller has no volume plugin of its own, and is in use from Kubernetes 1.24 even if the manifest never mentions it. kOps then refuses every update, naming a field that is not in the file.",
  steps: [
    "To install the driver yourself, set managed: false and leave enabled true (kOps 1.25 or later).",
    "On an older kOps, upgrade first or let kOps run the driver.",
  ],
  link: "https://github.com/kubernetes/kops/issues/15459",
  example: {
    bad: "spec: {kubernetesVersion: 1.21.1, cloudControllerManager: {}}",
    good: "spec.cloudConfig.awsEBSCSIDriver.enabled: true",
  },
  watches: { kops: ["CloudConfiguration.awsEBSCSIDriver.enabled"] },
  appliesTo: kops("Cluster"),

  check(cluster, context) {
    if (cloudOf(cluster) !== "aws") return;
    const { report, target } = context;
    const driver = cluster.get("spec.cloudConfig.awsEBSCSIDriver");
    const [enabled, controller] = [driver.get("enabled"), cluster.get("spec.cloudControllerManager")];
    const { kubernetes } = target;
    const isOffByDefault = driver.isAbsent && controller.isSet && kubernetes && !atLeast(kubernetes, "1.22");
    if (driver.isSet && enabled.isAbsent && driver.get("managed").or(true)) reportLeftOut(driver, context);
    if (enabled.boolean !== false && !isOffByDefault) return;

    const hasVolumePlugin = cluster.get("spec.kubeControllerManager.externalCloudVolumePlugin").or("") !== "";
    const isImplied = kubernetes !== undefined && atLeast(kubernetes, "1.24");
    const refuses = (release: Minor): boolean =>
      atLeast(release, "1.29") ||
      isImplied ||
      (controller.isSet && atLeast(release, hasVolumePlugin ? "1.22" : "1.21"));
    const letKopsRunIt = unsafeFix("Let kOps run the driver", set(enabled, true));
    if (isOffByDefault) {
      const message = `kOps refuses every update, because ${controller.name} needs the EBS CSI driver, which is off by default below Kubernetes 1.22. Set ${enabled.fullName} to true.`;
      report({ at: controller, message, releases: refuses, fixes: [letKopsRunIt] });
      return;
    }
    const needer = controller.isSet ? controller.name : "the external cloud controller";
    const reason = isImplied ? "Kubernetes 1.24 and later need it" : `${needer} needs it`;
    const advice = atLeast(target.release, "1.25")
      ? "To install it yourself, use managed: false."
      : "Let kOps run the driver, or upgrade to kOps 1.25, where managed: false lets you install your own.";
    report({
      at: enabled,
      message: `kOps refuses every update while the EBS CSI driver is off, because ${reason}. ${advice}`,
      releases: refuses,
      fixes: [...ownDriverFix(driver, target), letKopsRunIt],
    });
  },
});
