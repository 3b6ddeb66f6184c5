import { defineRule, kops, set, unsafeFix } from "../../../api";
import { crosses, editOf, hasJustArrived, kopsMoveOf, revertVersion } from "../edit-rule";

export const nodeLocalDnsUpgrade = defineRule({
  id: "kops/node-local-dns-upgrade",
  severity: "warning",
  summary: "The upgrade to kOps 1.22 makes the node-local DNS cache bypass a custom Corefile.",
  why: "The default of forwardToKubeDNS changes from true to false, so names outside the cluster go straight upstream.",
  steps: ["Set kubeDNS.nodeLocalDNS.forwardToKubeDNS: true before or with the upgrade."],
  link: "https://github.com/kubernetes/kops/pull/13448",
  example: {
    before: "spec.kubernetesVersion: 1.21.10",
    bad: 'spec: {kubernetesVersion: 1.22.5, kubeDNS: {externalCoreFile: ".:53 { forward . 10.0.0.2 }", nodeLocalDNS: {enabled: true}}}',
    good: "spec.kubeDNS.nodeLocalDNS.forwardToKubeDNS: true",
  },
  watches: { kops: ["KubeDNSConfig.nodeLocalDNS.forwardToKubeDNS"] },
  appliesTo: kops("Cluster"),

  check(cluster, context) {
    const dns = cluster.get("spec.kubeDNS");
    const [enabled, forward] = [dns.get("nodeLocalDNS.enabled"), dns.get("nodeLocalDNS.forwardToKubeDNS")];
    if (!enabled.boolean || !forward.isAbsent || !dns.get("externalCoreFile").string) return;
    const edit = editOf(cluster, context);
    const isBump = edit && crosses(kopsMoveOf(edit, context.target), "1.22");
    if (!isBump && !hasJustArrived(context.target, "1.22")) return;
    context.report({
      at: forward,
      message: `With kOps 1.22 the default of ${forward.name} changes from true to false, so names outside the cluster bypass the rules in externalCoreFile. Set it to true to keep them.`,
      change: [true, false],
      fixes: [
        unsafeFix(`Set ${forward.name} to true`, set(forward, true)),
        // Where this kOps is in use already, an older Kubernetes does not bring the default back.
        ...(isBump && context.target.releases.length > 1 ? revertVersion(edit) : []),
      ],
    });
  },
});
