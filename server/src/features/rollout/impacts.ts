// What has changed in the objects of an expansion, and what that does to machines.

import type { Rendered } from "../../expand/rendered";
import { splitAtUnknowns } from "../../expand/traced";
import { isComparable } from "../../model/diff/compare";
import { assess } from "../../model/rollout/assess";
import { type Change, type Comparison, changesIn, type Verdict } from "../../model/rollout/changes";
import type { Value } from "../../syntax/value";
import { counterpartOf } from "../../workspace/baseline/baseline";
import type { Indexes } from "../../workspace/index/indexes";
import type { Manifest } from "../../workspace/index/manifest";
import { View } from "../../workspace/index/view";
import { valuesBehind } from "./causes";
import { fieldOf } from "./rollout";

export interface Cause<Machines = unknown> extends Verdict<Machines> {
  name: string;
  /** The values that lead back to the edit. */
  values: Value[];
}

/** The changes that concern one owner of machines. */
export interface Impact<Machines = unknown> {
  manifest: Manifest;
  causes: Array<Cause<Machines>>;
  /** The words for the machines that some of the causes replace. */
  replacedBy(causes: Array<Verdict<Machines>>): string;
}

/** Undefined for an object that is new, unchanged or not all there. */
export function comparisonOf({ current, baseline: earlier }: Indexes, manifest: Manifest): Comparison | undefined {
  const [view, before] = [new View(current), new View(earlier)];
  const baseline = manifest.schema && isComparable(manifest) && counterpartOf(manifest, view, before);
  if (!baseline || baseline.document.text === manifest.document.text || !isComparable(baseline)) return undefined;
  return { manifest, baseline, view, before };
}

const knownPartsOf = (text = ""): string => JSON.stringify(splitAtUnknowns(text).filter((_, index) => index % 2 === 0));

/**
 * As `changesIn`, but a change has no known effect if only its unknown parts differ, since those may come out the same.
 */
export const expandedChangesIn = (comparison: Comparison): Change[] =>
  changesIn(comparison).map((change) =>
    knownPartsOf(change.old?.effective) === knownPartsOf(change.current?.effective)
      ? { ...change, row: undefined, isSure: false }
      : change,
  );

export const causeOf = <Machines>(comparison: Comparison, verdict: Verdict<Machines>): Cause<Machines> => ({
  ...verdict,
  name: fieldOf(comparison, verdict).name,
  values: valuesBehind(comparison, verdict.change),
});

export const unknownVerdicts = (changes: Change[]): Array<Verdict<never>> =>
  changes.map((change) => ({ change, effect: undefined, machines: [] }));

/**
 * The impacts in an overlay, or a template with its values. Objects for which `isLeft` is true are skipped, to be
 * judged with their class applied.
 */
export function* impactsOnUnit(unit: Rendered, isLeft: (manifest: Manifest) => boolean): Generator<void, Impact[]> {
  const impacts: Impact[] = [];
  for (const manifest of unit.file.manifests) {
    const comparison = isLeft(manifest) ? undefined : comparisonOf(unit.indexes, manifest);
    if (!comparison) continue;
    const changes = expandedChangesIn(comparison);
    const { verdicts = unknownVerdicts(changes), replaced = "" } = assess(comparison, changes) ?? {};
    const causes = verdicts.map((verdict) => causeOf(comparison, verdict));
    impacts.push({ manifest, causes, replacedBy: () => replaced });
    yield;
  }
  return impacts;
}
