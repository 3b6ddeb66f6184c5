import {
  addMinors,
  type Context,
  defineRule,
  isUpgradeStep,
  kops,
  type ObjectRule,
  type Period,
  quote,
  type Report,
  type Status,
  sentences,
} from "../../api";
import { fixesFor } from "./fixes";
import { type HistoricField, historicFields, periodOf } from "./periods";

const appliesTo = kops("Cluster", "InstanceGroup");

function subjectOf({ value }: HistoricField, { is }: Period): string {
  if (is === null) return `an unset ${value.name}`;
  return is === undefined ? value.name : `${value.name}: ${quote(value.scalar)}`;
}

type Verdict = (
  subject: string,
  period: Period,
  field: HistoricField,
  context: Context,
) => Pick<Report, "message" | "severity" | "tags"> & { advice?: string };

function reportStatus(status: Status, verdict: Verdict): ObjectRule["check"] {
  return (manifest, context) => {
    for (const field of historicFields(manifest)) {
      const period = periodOf(field, context.target.release, context);
      if (period?.status !== status) continue;
      const {
        message,
        advice = field.history.advice ?? "Remove it.",
        ...weight
      } = verdict(subjectOf(field, period), period, field, context);
      context.report({
        at: field.value,
        on: period.is === undefined || period.is === null ? "key" : "entry",
        message: sentences(message, advice),
        ...weight,
        releases: (release) => periodOf(field, release, context)?.status === status,
        fixes: fixesFor(field, status, context),
      });
    }
  };
}

export const rejectedField = defineRule({
  id: "kops/rejected-field",
  severity: "error",
  summary: "This kOps release refuses a field that earlier ones took.",
  why: "The field is still in kOps's CRDs, so schemas pass it, but validation fails and no change to the cluster can be made.",
  link: "https://kops.sigs.k8s.io/releases/1.29-NOTES/",
  example: { versions: "kops=1.19", bad: "spec.iam.legacy: true", good: "spec.iam.legacy: false" },
  appliesTo,
  check: reportStatus("rejected", (subject, { kubernetes }) => ({
    message: `kOps refuses ${subject}${kubernetes ? ` on Kubernetes ${kubernetes.since} or later` : ""}.`,
  })),
});

export const unsupportedValue = defineRule({
  id: "kops/unsupported-value",
  severity: "warning",
  summary: "A value passes validation, but no longer works with this kOps release.",
  why: "kOps has dropped the package that the value names, so the failure comes later, on the nodes.",
  link: "https://kops.sigs.k8s.io/releases/1.26-NOTES/",
  example: {
    versions: "kops=1.37",
    bad: "spec.containerd: {version: 2.3.1, runc: {version: 1.3.5}}",
    good: "spec.containerd.version: 2.3.4",
  },
  appliesTo,
  check: reportStatus("unsupported", (subject) => ({ message: `${subject} does not work with this kOps.` })),
});

function isHarmless({ value, history: { harmless = ["", 0, false] } }: HistoricField): boolean {
  return harmless === true || harmless.some((listed) => listed === value.scalar);
}

export const ignoredField = defineRule({
  id: "kops/ignored-field",
  severity: "warning",
  summary: "kOps accepts a field and does nothing with it.",
  why: "The manifest promises a setting that the cluster does not have. A leftover from which nobody expects an effect is only an info.",
  link: "https://kops.sigs.k8s.io/cluster_spec/",
  example: { bad: "spec.kubeDNS.image: example.com/kube-dns", good: "spec.kubeDNS: null" },
  appliesTo,
  check: reportStatus("ignored", (subject, { since }, field) => {
    // Where the advice is a reason to remove the field, that reason explains the verdict.
    const reason = field.history.advice?.split("Remove it: ")[1];
    return {
      message: `From kOps ${since}, ${subject} has no effect${reason ? `: ${reason}` : "."}`,
      advice: reason && "Remove it.",
      severity: isHarmless(field) ? "info" : "warning",
      tags: ["unnecessary"],
    };
  }),
});

export const deprecatedField = defineRule({
  id: "kops/deprecated-field",
  severity: "info",
  summary: "A field or value is announced for removal from kOps.",
  why: "It still passes, but a later release may refuse or ignore it, and that would hold up an upgrade.",
  link: "https://kops.sigs.k8s.io/releases/1.36-NOTES/",
  example: { versions: "kops=1.18", bad: "spec.iam.legacy: true", good: "spec.iam.legacy: false" },
  appliesTo,
  check: reportStatus("deprecated", (subject, { since, is, message }, field, context) => {
    const { target } = context;
    const next = addMinors(target.release, 1);
    const tags: Report["tags"] = is === null ? [] : ["deprecated"];
    return isUpgradeStep(target) && periodOf(field, next, context)?.status === "rejected"
      ? {
          message: `kOps ${next} refuses ${subject}, so ${target.release} is the last release that can migrate it.`,
          severity: "warning",
          tags,
        }
      : { message: message ?? `kOps ${since} deprecated ${subject}.`, advice: message && "", tags };
  }),
});

export const removedField = defineRule({
  id: "kops/removed-field",
  severity: "warning",
  summary: "A field has been removed from kOps.",
  why: "kOps drops a key that it does not know without a word: the command succeeds and the setting is gone.",
  link: "https://github.com/kubernetes/kops/issues/5588",
  example: {
    versions: "kops=1.30",
    bad: "spec.kubeAPIServer.authenticationTokenWebhook: true",
    good: "spec.kubeAPIServer: null",
  },
  supersedes: ["schema/unknown-key"],
  appliesTo,
  check: reportStatus("gone", (subject, { since }) => ({
    message: `From kOps ${since}, ${subject} is dropped without a word.`,
    tags: ["unnecessary"],
  })),
});
