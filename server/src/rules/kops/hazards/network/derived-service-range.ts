import {
  atLeast,
  defineRule,
  kops,
  manualFix,
  networkTextOf,
  oldestRelease,
  safeFix,
  serviceRangeOf,
  set,
} from "../../../api";
import { hasJustArrived } from "../edit-rule";
import { FIXED_DEFAULT_SINCE } from "./address-range-change";

export const derivedServiceRange = defineRule({
  id: "kops/derived-service-range",
  severity: "info",
  summary: "The Service range follows from a custom nonMasqueradeCIDR, which ends with kOps 1.28.",
  why: "Up to kOps 1.27 the default is the first eighth of nonMasqueradeCIDR. From 1.28 it is 100.64.0.0/13, so the upgrade moves the range under the existing Services.",
  link: "https://github.com/kubernetes/kops/pull/15866",
  example: { bad: "spec.nonMasqueradeCIDR: 10.100.0.0/16", good: "spec.serviceClusterIPRange: 10.100.0.0/19" },
  appliesTo: kops("Cluster"),

  check(cluster, { report, target }) {
    const release = oldestRelease(target);
    if (atLeast(target.kubernetes ?? release, FIXED_DEFAULT_SINCE)) return;
    const [from, to] = ["1.27", FIXED_DEFAULT_SINCE].map((minor) => networkTextOf(serviceRangeOf(cluster, minor)));
    if (!from || !to || from === to) return;
    const services = cluster.get("spec.serviceClusterIPRange");
    // A later kOps may have moved the range already.
    const fix = atLeast(target.release, FIXED_DEFAULT_SINCE) ? manualFix : safeFix;
    report({
      at: cluster.get("spec.nonMasqueradeCIDR"),
      severity: hasJustArrived(target, FIXED_DEFAULT_SINCE) ? "warning" : "info",
      message: `Up to kOps 1.27 this range gives the Service range ${from}; kOps 1.28 moves that to ${to}, away from the existing Services. Set ${services.name} to the range that the cluster uses.`,
      fixes: [fix(`Pin ${services.name} to ${from}`, set(services, from))],
    });
  },
});
