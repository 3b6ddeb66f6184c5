import { differs, kops, manualFix, set, undo } from "../../../api";
import { defineEditRule, kopsMoveOf, revertVersion } from "../edit-rule";
import { AUTHORIZATION, authorizationOf, MODE } from "./authorization";

export const authorizationChange = defineEditRule({
  id: "kops/authorization-change",
  severity: "warning",
  summary: "An edit or the upgrade to kOps 1.36 switches between AlwaysAllow and RBAC.",
  why: "Once the control plane rolls, RBAC refuses every caller that has no binding, and AlwaysAllow makes every caller an administrator. kOps 1.36 switches a manifest without an authorization block to RBAC.",
  steps: ["Create the roles and bindings that your workloads and users need before you switch to RBAC."],
  link: "https://github.com/kubernetes/kops/pull/18431",
  example: {
    before: "spec.kubernetesVersion: 1.35.1",
    bad: "spec.kubernetesVersion: 1.36.1",
    good: "spec.authorization.alwaysAllow: {}",
  },
  supersedes: ["kops/always-allow"],
  appliesTo: kops("Cluster"),

  checkEdit(edit, { report, target }) {
    const releases = kopsMoveOf(edit, target);
    const [from, to] = [authorizationOf(edit.old, releases.from), authorizationOf(edit.now, releases.to)];
    if (!from || !to || from.allowsAll === to.allowsAll) return;
    const causes = [AUTHORIZATION, MODE].map(edit.field).filter(differs);
    const keep = manualFix("Keep AlwaysAllow for now", set(edit.now.get(`${AUTHORIZATION}.alwaysAllow`), {}));
    const isUpgrade = causes.length === 0;
    report({
      at: to.at,
      ...(to.at.string ? { part: "AlwaysAllow" } : { on: "key" }),
      // Whoever writes rbac is closing a hole on purpose.
      severity: to.allowsAll || isUpgrade ? "warning" : "info",
      message: to.allowsAll
        ? "Authorization changes from RBAC to AlwaysAllow, so every authenticated caller, each pod included, becomes an administrator."
        : `${isUpgrade ? "With kOps 1.36 the default authorization" : "Authorization"} changes from AlwaysAllow to RBAC, so workloads and users without a binding lose access. Create their bindings first.`,
      change: [from.allowsAll, to.allowsAll],
      fixes: isUpgrade ? [keep, ...revertVersion(edit)] : [manualFix("Revert the authorization", ...undo(...causes))],
    });
  },
});
