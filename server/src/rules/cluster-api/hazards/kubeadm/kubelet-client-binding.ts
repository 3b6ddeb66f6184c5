import { defineRule, looseVersion, own, strictVersion, versionFieldOf } from "../../../api";
import { isControlPlane } from "./arguments";

/** The first patch of each minor release that has the change. Later minors have it from the start. */
const KUBEADM_NEEDS_BINDING = { 33: 12, 34: 8, 35: 5, 36: 1 };
const CLUSTER_API_MAKES_BINDING = { 11: 11, 12: 8, 13: 2 };

function hasChange(firstPatches: Record<string, number>, { minor, patch }: { minor: number; patch: number }): boolean {
  const first = own(firstPatches, String(minor));
  return first === undefined ? Object.keys(firstPatches).every((known) => minor > Number(known)) : patch >= first;
}

export const kubeletClientBinding = defineRule({
  id: "cluster-api/kubelet-client-binding",
  severity: "warning",
  summary: "An upgrade needs a role binding that this release of Cluster API does not make.",
  why: "From Kubernetes 1.33.12, 1.34.8, 1.35.5 and 1.36.1, kubeadm gives new API servers a certificate that reaches kubelets only through a new binding.",
  link: "https://github.com/kubernetes-sigs/cluster-api/issues/13770",
  example: {
    kind: "KubeadmControlPlane",
    versions: "cluster-api=1.13.1",
    before: "spec.version: v1.35.4",
    bad: "spec.version: v1.35.5",
  },
  appliesTo: isControlPlane,

  check(controlPlane, { baseline, report, target }) {
    const at = versionFieldOf(controlPlane);
    const [from, to] = [strictVersion(baseline && versionFieldOf(baseline)?.string), strictVersion(at?.string)];
    if (!at || !from || !to || hasChange(KUBEADM_NEEDS_BINDING, from) || !hasChange(KUBEADM_NEEDS_BINDING, to)) return;
    const release = looseVersion(target.pin?.version);
    // A release that is named without its patch may be the newest one.
    const patch = strictVersion(target.pin?.version)?.patch ?? Number.POSITIVE_INFINITY;
    if (!release || hasChange(CLUSTER_API_MAKES_BINDING, { minor: release.minor, patch })) return;
    report({
      at,
      message:
        "This upgrade will stall after the first machine: the new API server may not reach kubelets without a role binding that this Cluster API does not make. First upgrade it to 1.11.11, 1.12.8, 1.13.2 or later.",
    });
  },
});
