import { table } from "../../../catalog/data";
import { atLeast, type Minor } from "../../../catalog/minors";
import { set } from "../../../manifest/edits/edit";
import { type Condition, certainlyHolds, type Expectation, meets, observe } from "../../constraints/conditions";
import { defineRule, kops, manualFix } from "../../rule";
import { cloudFacts } from "../cloud";

/** Something that a kOps release does differently with an unchanged manifest. See `docs/releases.md`. */
export interface ReleaseChange {
  release: Minor;
  /** It needs this Kubernetes minor too. */
  kubernetes?: Minor;
  field: string;
  expect: Expectation;
  pattern?: string;
  when?: Condition;
  /** The value of the field that keeps the old behaviour. */
  keep?: string | boolean;
  /** Completes "From kOps X, ...". */
  effect: string;
  advice: string;
}

export const releaseChanges = (): ReleaseChange[] => table("kops/release-changes");

/** A Kubernetes minor needs the kOps of the same number, so raising the version is what forces a release. */
const forcedBy = ({ release, kubernetes = release }: ReleaseChange): Minor =>
  atLeast(kubernetes, release) ? kubernetes : release;

export const releaseChange = defineRule({
  id: "kops/release-change",
  severity: "info",
  summary: "A version bump brings a change of behaviour that the manifest does not show.",
  why: "kOps changes defaults between releases. Only the changes that concern this manifest are named, and only while an edit crosses their version.",
  link: "https://kops.sigs.k8s.io/releases/1.36-NOTES/",
  appliesTo: kops("Cluster"),

  check(cluster, context) {
    const { baseline, target, targetOf, report } = context;
    const [from, to] = [baseline && targetOf(baseline).kubernetes, target.kubernetes];
    if (!from || !to || atLeast(from, to)) return;

    for (const change of releaseChanges()) {
      const { release, field, expect, pattern = "", when, keep, effect, advice } = change;
      const minor = forcedBy(change);
      if (atLeast(from, minor) || !atLeast(to, minor)) continue;
      const value = cluster.get(field);
      if (!meets(observe(value), expect) || !new RegExp(pattern).test(value.string ?? "")) continue;
      if (!certainlyHolds(when, { value, context, facts: cloudFacts })) continue;
      report({
        at: value.isSet ? value : cluster.get("spec.kubernetesVersion"),
        message: `From ${minor === change.kubernetes ? `Kubernetes ${minor}` : `kOps ${release}`}, ${effect} ${advice}`,
        fixes: keep === undefined ? [] : [manualFix(`Set ${value.fullName} to ${keep}`, set(value, keep))],
      });
    }
  },
});
