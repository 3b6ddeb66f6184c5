// What an edit does to a Cluster with a class: the objects that the class makes of it are compared, part by part.

import type { Expansion } from "../../expand/expander";
import type { Rendered } from "../../expand/rendered";
import { assess } from "../../model/rollout/assess";
import { type Change, type Comparison, replacedBy } from "../../model/rollout/changes";
import { isUnder } from "../../model/rollout/table";
import {
  assessClass,
  assessTopology,
  CONTROL_PLANE,
  describeClassParts,
  describeParts,
  type TopologyPart,
  verdictFor,
} from "../../model/rollout/topology";
import type { Indexes } from "../../workspace/index/indexes";
import type { Manifest } from "../../workspace/index/manifest";
import { View } from "../../workspace/index/view";
import { type Cause, causeOf, comparisonOf, expandedChangesIn, type Impact, unknownVerdicts } from "./impacts";

/**
 * The controller copies these fields from the Cluster and the class. They are judged there, and not again in the
 * generated objects.
 */
const COPIED = ["spec.version", "spec.replicas", "spec.rollout.after", "spec.machineTemplate"];

/** These fields affect machines only through patches, so they are judged in the generated objects. */
const PATCH_INPUTS = [
  "spec.topology.variables",
  "spec.topology.controlPlane.variables",
  "spec.topology.workers.*.*.variables",
  "spec.topology.classRef",
  "spec.variables",
  "spec.patches",
];

const isWhole = ({ isPartial, lacksTemplates, problems }: Expansion): boolean =>
  !isPartial && !lacksTemplates && !problems.some(({ rule }) => rule === "expansion/failed");

function causesInPart(subject: Manifest, role: string, comparison: Comparison): Array<Cause<TopologyPart>> {
  const [, type, group = ""] = /^(\w+)\/(.+)\.\w+$/.exec(role) ?? [];
  const parts: TopologyPart[] = [type ? group : CONTROL_PLANE];
  const changes = expandedChangesIn(comparison).filter(
    ({ path }) => role !== "controlPlane" || !COPIED.some((field) => isUnder(path, field)),
  );
  // The controller puts a changed template under a new name, which rolls its owner. It edits other objects in place.
  const isRotated = type === "machineDeployment" || role === "controlPlane.machineTemplate";
  const verdicts = isRotated
    ? changes.map((change) => ({ change, effect: change.isSure ? ("replace" as const) : undefined }))
    : (assess(comparison, changes)?.verdicts ?? unknownVerdicts(changes));
  return verdicts.map(({ change, effect }) => {
    const cause = causeOf(comparison, verdictFor(subject, change, effect, parts));
    return { ...cause, name: `${comparison.manifest.kind} ${cause.name}` };
  });
}

function causesInParts({ file, indexes, expansion, earlier }: Rendered, subject: Manifest): Array<Cause<TopologyPart>> {
  const [view, before] = [new View(indexes.current), new View(indexes.baseline)];
  const formers = indexes.baseline.files.get(file.path)?.manifests ?? [];
  return file.manifests.flatMap((manifest, index) => {
    const role = expansion.roles?.[index];
    const baseline = role && formers[earlier?.expansion.roles?.indexOf(role) ?? -1];
    if (!role || !baseline || baseline.document.text === manifest.document.text) return [];
    return causesInPart(subject, role, { manifest, baseline, view, before });
  });
}

/** The groups of a Cluster that are made from a part of its class. */
const partsFrom = (subject: Manifest, part: TopologyPart): TopologyPart[] =>
  part === CONTROL_PLANE || subject.kind !== "Cluster"
    ? [part]
    : subject
        .get("spec.topology.workers.machineDeployments")
        .children.flatMap((group) => (group.child("class").text === part && group.child("name").text) || []);

/** For a Cluster with its class, or a class that no Cluster uses. `applied` holds those, and their baselines. */
export function impactOnTopology(rendered: Rendered, applied: Indexes): Impact<TopologyPart> | undefined {
  const { inputs, expansion, earlier } = rendered;
  const [subject] = inputs;
  const [former] = earlier?.inputs ?? [];
  if (!subject || !former || !earlier || !expansion.roles) return undefined;
  const isExact = isWhole(expansion) && isWhole(earlier.expansion);
  const isSeenInParts = ({ path }: Change): boolean =>
    isExact && (path.includes("templateRef") || PATCH_INPUTS.some((field) => isUnder(path, field)));
  const stated = inputs.flatMap((input) => {
    const isClass = input.kind === "ClusterClass";
    const comparison = isClass || input === subject ? comparisonOf(applied, input) : undefined;
    if (!comparison) return [];
    const changes = expandedChangesIn(comparison).filter((change) => !isSeenInParts(change));
    return ((isClass ? assessClass : assessTopology)(comparison, changes)?.verdicts ?? []).flatMap((verdict) => {
      if (!isClass || !verdict.effect) return causeOf(comparison, verdict);
      const parts = verdict.machines.flatMap((part) => partsFrom(subject, part));
      return parts.length > 0 ? causeOf(comparison, verdictFor(subject, verdict.change, verdict.effect, parts)) : [];
    });
  });
  return {
    manifest: subject,
    causes: [...stated, ...causesInParts(rendered, subject)],
    replacedBy: (causes) =>
      subject.kind === "Cluster" ? describeParts(replacedBy(causes), former) : describeClassParts(replacedBy(causes)),
  };
}
