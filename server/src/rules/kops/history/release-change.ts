import {
  atLeast,
  type Condition,
  type Context,
  certainlyHolds,
  type Expectation,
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
import { defineEditRule, kopsMoveOf } from "../hazards/edit-rule";

/**
 * Something that a kOps release does differently with an unchanged manifest. It gives an info when an edit, or a step
 * of an upgrade, first reaches both its `since` and that of its `kubernetes`.
 */
interface ReleaseChange {
  /** A field of the Cluster, or of InstanceGroup, where any of the cluster's groups will do. */
  at: string;
  is: Expectation;
  since: Minor;
  kubernetes?: { since: Minor };
  when?: Condition;
  /** The value of the field that keeps the old behaviour. */
  keep?: string | boolean;
  /** Completes "From kOps X, ...". */
  effect: string;
  advice: string;
}

export const releaseChanges = (): ReleaseChange[] => table("kops/release-changes");

const isInEffect = ({ since, kubernetes }: ReleaseChange, kopsInUse: Minor, kubernetesInUse: Minor): boolean =>
  atLeast(kopsInUse, since) && (!kubernetes || atLeast(kubernetesInUse, kubernetes.since));

const addressOf = ({ at }: ReleaseChange): { inGroup: boolean; field: string } => ({
  inGroup: at.startsWith("InstanceGroup."),
  field: at.slice(at.indexOf(".") + 1),
});

/** The fields that a change concerns. */
function concernedBy(change: ReleaseChange, cluster: Manifest, context: Context): Value[] {
  const { inGroup, field } = addressOf(change);
  return (inGroup ? membersOf(context.workspace, cluster, "InstanceGroup") : [cluster])
    .map((manifest) => manifest.get(field))
    .filter((value) => certainlyHolds({ "@": change.is, ...change.when }, { value, context }));
}

export const releaseChange = defineEditRule({
  id: "kops/release-change",
  severity: "info",
  summary: "A version bump brings a change of behaviour that the manifest does not show.",
  why: "kOps changes defaults between releases. Only the changes that concern this manifest are named, and only while an edit or an upgrade plan crosses their version.",
  link: "https://kops.sigs.k8s.io/releases/1.36-NOTES/",
  example: {
    before: "spec.kubernetesVersion: 1.27.0",
    bad: "spec.kubernetesVersion: 1.28.0",
    good: "spec.nodeTerminationHandler.enabled: false",
  },
  appliesTo: kops("Cluster"),

  checkEdit(edit, context) {
    const { target, report } = context;
    const [from, to] = [edit.oldTarget?.kubernetes, target.kubernetes];
    const releases = kopsMoveOf(edit, target);
    if (!from || !to || (from === to && releases.from === releases.to)) return;

    for (const change of releaseChanges()) {
      if (isInEffect(change, releases.from, from) || !isInEffect(change, releases.to, to)) continue;
      const { since, keep, effect, advice } = change;
      const { inGroup, field } = addressOf(change);
      const kubernetes = change.kubernetes?.since;
      const values = concernedBy(change, edit.now, context);
      const [first] = values;
      if (!first) continue;
      const cause = kubernetes && !atLeast(from, kubernetes) ? `Kubernetes ${kubernetes}` : `kOps ${since}`;
      report({
        at: first.isSet && !inGroup ? first : edit.now.get("spec.kubernetesVersion"),
        message: `From ${cause}, ${effect} ${advice}`,
        change: [field, since],
        related: inGroup ? values.map((at) => ({ at, message: `This concerns ${manifestOf(at).title}.` })) : [],
        fixes: keep === undefined ? [] : [manualFix(`Set ${field} to ${keep}`, ...values.map((at) => set(at, keep)))],
      });
    }
  },
});
