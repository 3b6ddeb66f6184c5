import {
  atLeast,
  type Context,
  kops,
  type Manifest,
  type Minor,
  manifestOf,
  manualFix,
  membersOf,
  set,
  table,
  type Value,
} from "../../api";
import { type Condition, certainlyHolds, type Expectation, meets, observe } from "../../constraints/conditions";
import { cloudFacts } from "../cloud-facts";
import { defineEditRule, kopsMoveOf } from "../hazards/edit-rule";

/** Something that a kOps release does differently with an unchanged manifest. See `docs/releases.md`. */
interface ReleaseChange {
  release: Minor;
  /** It needs this Kubernetes minor too. */
  kubernetes?: Minor;
  /** The field is one of the cluster's groups', and any of them will do. */
  inGroup?: true;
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

const isInEffect = ({ release, kubernetes }: ReleaseChange, kopsInUse: Minor, kubernetesInUse: Minor): boolean =>
  atLeast(kopsInUse, release) && (!kubernetes || atLeast(kubernetesInUse, kubernetes));

/** The fields that a change concerns. */
function concernedBy(change: ReleaseChange, cluster: Manifest, context: Context): Value[] {
  const { inGroup, field, expect, pattern = "", when } = change;
  const matcher = new RegExp(pattern, "i");
  return (inGroup ? membersOf(context.workspace, cluster, "InstanceGroup") : [cluster])
    .map((manifest) => manifest.get(field))
    .filter((value) => meets(observe(value), expect) && matcher.test(value.string ?? ""))
    .filter((value) => certainlyHolds(when, { value, context, facts: cloudFacts }));
}

export const releaseChange = defineEditRule({
  id: "kops/release-change",
  severity: "info",
  summary: "A version bump brings a change of behaviour that the manifest does not show.",
  why: "kOps changes defaults between releases. Only the changes that concern this manifest are named, and only while an edit or an upgrade plan crosses their version.",
  link: "https://kops.sigs.k8s.io/releases/1.36-NOTES/",
  appliesTo: kops("Cluster"),

  checkEdit(edit, context) {
    const { target, report } = context;
    const [from, to] = [edit.oldTarget?.kubernetes, target.kubernetes];
    const releases = kopsMoveOf(edit, target);
    if (!from || !to || (from === to && releases.from === releases.to)) return;

    for (const change of releaseChanges()) {
      if (isInEffect(change, releases.from, from) || !isInEffect(change, releases.to, to)) continue;
      const { release, kubernetes, inGroup, field, keep, effect, advice } = change;
      const values = concernedBy(change, edit.now, context);
      const [first] = values;
      if (!first) continue;
      const cause = kubernetes && !atLeast(from, kubernetes) ? `Kubernetes ${kubernetes}` : `kOps ${release}`;
      report({
        at: first.isSet && !inGroup ? first : edit.now.get("spec.kubernetesVersion"),
        message: `From ${cause}, ${effect} ${advice}`,
        change: [field, release],
        related: inGroup ? values.map((at) => ({ at, message: `This concerns ${manifestOf(at).title}.` })) : [],
        fixes: keep === undefined ? [] : [manualFix(`Set ${field} to ${keep}`, ...values.map((at) => set(at, keep)))],
      });
    }
  },
});
