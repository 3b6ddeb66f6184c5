import { aboutChange, kops, textOr } from "../../../api";
import { defineEditRule } from "../edit-rule";

export const iamAuthenticatorAdded = defineEditRule({
  id: "kops/iam-authenticator-added",
  severity: "warning",
  summary: "An edit adds AWS IAM authentication with the MountedFile backend to a running cluster.",
  why: "The authenticator's pods start at once, and fail on control-plane nodes that do not have its files yet. The cluster then never validates, so the roll that would bring those files does not start.",
  steps: [
    "Create the aws-iam-authenticator ConfigMap, and update the cluster.",
    "Hold the aws-iam-authenticator DaemonSet back with a node selector that matches no node.",
    "Force a roll of the control plane, and remove the selector.",
  ],
  link: "https://github.com/kubernetes/kops/issues/6154",
  example: { before: "spec.authentication: null", bad: "spec.authentication.aws: {}" },
  watches: { kops: ["AuthenticationSpec.aws"] },
  appliesTo: kops("Cluster"),

  checkEdit(edit, { report }) {
    const place = edit.field("spec.authentication.aws");
    if (!place.old.isAbsent || !place.now.isSet) return;
    if (!textOr(place.now.get("backendMode"), "MountedFile")?.includes("MountedFile")) return;
    report({
      ...aboutChange(place),
      on: "key",
      message:
        "The roll never validates: AWS IAM authentication was off, so its pods fail on the existing control-plane nodes. Create its ConfigMap, and hold its DaemonSet back until the control plane has rolled.",
    });
  },
});
