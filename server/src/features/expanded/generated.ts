// Findings on the objects that a controller makes from other objects, as with a ClusterClass. Those inputs are applied
// too, so they keep their own findings.

import { NO_VALUE } from "../../expand/go-template";
import type { Rendered } from "../../expand/rendered";
import { type Finding, reaches } from "../../rules/engine/finding";
import { manifestOf } from "../../workspace/index/manifest";
import type { SourceFile } from "../../workspace/index/source-file";
import { extentIn } from "../ranges";
import { fieldOf } from "./route";

/**
 * Rules that do not run on generated objects: they judge names and references, which the controller sets, or edits to
 * templates, which it replaces.
 */
export const SILENT_ON_GENERATED = new Set([
  "cluster-api/deprecated-version",
  "cluster-api/immutable-template",
  "cluster-api/missing-template",
  "cluster-api/template-edit-rolls-nothing",
  "cluster-api/topology-owned-field",
  "cluster-api/unknown-reference",
  "cluster-api/unserved-version",
  "schema/invalid-header",
  "schema/newer-version",
  "schema/unknown-kind",
  "schema/unserved-version",
]);

/**
 * Rules about what machines finally get. A class's patch may mend what they find in a template, so the generated object
 * decides.
 */
export const ABOUT_OUTCOME = new Set([
  "cluster-api/certificate-rollout-window",
  "cluster-api/cloud-provider-mismatch",
  "cluster-api/init-only-settings",
  "cluster-api/kube-vip-admin-conf",
  "cluster-api/no-certificate-rollout",
  "cluster-api/node-not-registered",
  "cluster-api/probes-need-anonymous-auth",
  "cluster-api/reserved-node-label",
  "cluster-api/retired-image-repository",
]);

export const isGenerated = ({ inputs }: Rendered): boolean => inputs.length > 0;

/** Whether a rule's finding makes sense for a generated object. */
export function holdsForGenerated({ rule, value, fingerprint }: Finding): boolean {
  if (SILENT_ON_GENERATED.has(rule.id) || value?.text?.includes(NO_VALUE)) return false;
  const isEditedTemplate = fingerprint !== undefined && value && manifestOf(value).kind.endsWith("Template");
  return !isEditedTemplate;
}

export const isAboutOutcome = ({ rule: { id }, severity }: Finding): boolean =>
  ABOUT_OUTCOME.has(id) || id.startsWith("kubernetes/") || (id === "schema/missing-field" && severity !== "error");

/**
 * Merges the findings on the inputs with those on the generated objects, to one for each mistake. The input's is kept
 * unless the other is more severe. One for which `awaitsOutcome` is true is kept only if a generated object has it too.
 */
export function withGenerated(
  file: SourceFile,
  direct: Finding[],
  generated: Finding[],
  awaitsOutcome: (finding: Finding) => boolean,
): Finding[] {
  const startOf = ({ span }: Finding): number => extentIn(file, span).start;
  const isSame = (a: Finding, b: Finding): boolean => {
    if (a.span.document !== b.span.document) return false;
    // Several things can be missing from one mapping.
    const isOnScalar = [a, b].some(({ value }) => value?.node?.kind === "scalar");
    const isOnePlace =
      startOf(a) === startOf(b) ||
      (isOnScalar && a.value?.node === b.value?.node && a.value?.text?.includes("\n") === false);
    return (
      isOnePlace &&
      (a.rule === b.rule
        ? fieldOf(a) === fieldOf(b) && a.part === b.part
        : isOnScalar && reaches(a.severity, "warning"))
    );
  };
  const standing = direct.filter((own) => {
    const alike = generated.filter((other) => isSame(own, other));
    if (awaitsOutcome(own) && !alike.some(({ rule }) => rule === own.rule)) return false;
    return alike.every((other) => reaches(own.severity, other.severity));
  });
  return [...standing, ...generated.filter((other) => !standing.some((own) => isSame(own, other)))];
}
