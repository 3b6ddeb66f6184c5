import { defineRule, kops, manualFix, remove, set } from "../../../api";
import { ADDITIONAL, alsoAccepts, derivedIssuerOf, isSameIssuer, issuerOf, PINNED, written } from "./issuer";
import { MIGRATION_GUIDE, MIGRATION_STEPS } from "./issuer-change";

export const issuerMigration = defineRule({
  id: "kops/issuer-migration",
  severity: "info",
  summary: "A staged change of the token issuer has steps left.",
  why: "Each step needs its own update and roll of the control plane, so that every API server accepts an issuer before any signs with it.",
  steps: MIGRATION_STEPS,
  link: MIGRATION_GUIDE,
  example: {
    before: "spec.kubeAPIServer: {serviceAccountIssuer: https://a, additionalServiceAccountIssuers: null}",
    bad: "spec.kubeAPIServer: {serviceAccountIssuer: https://b, additionalServiceAccountIssuers: [https://a]}",
  },
  appliesTo: kops("Cluster"),

  check(cluster, context) {
    const { report, target } = context;
    const [listed, ...others] = cluster.get(ADDITIONAL).children;
    const signing = listed && issuerOf(cluster, target.release);
    if (!listed?.string || others.length > 0 || !signing) return;
    const other = written(listed.string);
    if (isSameIssuer(other, signing)) return;

    const { baseline = cluster } = context;
    const signedBefore = issuerOf(baseline, target.release);
    const derived = derivedIssuerOf(cluster, target.release);
    const isSwapped =
      (signedBefore && isSameIssuer(signedBefore, other)) || (derived && isSameIssuer(derived, signing));
    // The next step is offered only once this one is in the baseline: together they would be no migration.
    const isSettled = signedBefore && isSameIssuer(signedBefore, signing) && alsoAccepts(baseline, other);
    const next = isSwapped
      ? manualFix("Finish the migration: stop accepting the old issuer", remove(listed))
      : manualFix("Swap the two issuers", set(cluster.get(PINNED), other.url), set(listed, signing.url));
    report({
      at: listed,
      message: isSwapped
        ? `${signing.url} signs tokens, and this issuer is still accepted. If it is the old one, remove it 24 hours after the control plane has rolled.`
        : `This issuer is accepted, while ${signing.url} still signs tokens. To move to it, roll the control plane with this setting, then swap the two.`,
      fixes: isSettled ? [next] : [],
    });
  },
});
