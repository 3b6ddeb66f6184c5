import { defineRule, kops, manualFix, remove, set, unsafeFix } from "../../../api";
import { INTERNAL_NAME, issuerOf, PINNED } from "./issuer";

export const internalNameIssuer = defineRule({
  id: "kops/internal-name-issuer",
  severity: "warning",
  summary: "A custom masterInternalName stops being the token issuer in kOps 1.26.",
  why: "kOps 1.26 ignores the field and signs tokens as api.internal.NAME, so after the upgrade the control plane rejects the tokens in running pods.",
  steps: ["Before the upgrade, pin kubeAPIServer.serviceAccountIssuer to the URL of the custom name."],
  link: "https://github.com/kubernetes/kops/issues/16488",
  example: {
    versions: "kops=1.26",
    bad: "spec.masterInternalName: internal.example.com",
    good: "spec.kubeAPIServer.serviceAccountIssuer: https://internal.example.com",
  },
  watches: { kops: ["ClusterSpec.masterInternalName"] },
  supersedes: ["kops/ignored-field"],
  appliesTo: kops("Cluster"),

  check(cluster, { report }) {
    const name = cluster.get(INTERNAL_NAME);
    if (!name.string) return;
    const [from, to] = [issuerOf(cluster, "1.25"), issuerOf(cluster, "1.26")];
    if (!from?.inputs.includes(INTERNAL_NAME) || !to || from.url === to.url) return;
    report({
      at: name,
      message: `From kOps 1.26, ${name.name} is ignored, so an older cluster rejects the tokens in its running pods: the issuer is ${to.url} instead of ${from.url}. Pin the old issuer first.`,
      releases: { since: "1.26" },
      fixes: [
        unsafeFix("Keep the current issuer by pinning it", set(cluster.get(PINNED), from.url)),
        manualFix(`Remove ${name.name}`, remove(name)),
      ],
    });
  },
});
