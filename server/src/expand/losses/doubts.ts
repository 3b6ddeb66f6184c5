// Reasons why an object that is missing from what gets applied need not be lost.

import { basename, dirname } from "node:path";
import { isWithin } from "../../base/nearness";
import { dialectOf } from "../../catalog/dialects";
import { isSample } from "../../workspace/index/file-names";
import type { Manifest } from "../../workspace/index/manifest";
import { View } from "../../workspace/index/view";
import { isKustomization } from "../../workspace/kustomize/kustomization";
import { CHART_FILE } from "../../workspace/sources/leads";
import type { Unit } from "../expander";
import { isUnusedDefaults } from "../helm/unused-defaults";
import { allAppliers } from "../kustomize/appliers";
import type { UnitOutput } from "../unit-outputs";
import { hasUnknownName, isTemplate, keyOf } from "./identity";
import { hasChanged, inputsOf, type States, sourceOf } from "./states";

const countOf = (output: UnitOutput | undefined, rule: string): number =>
  output?.expansion.result.problems.filter((problem) => problem.rule === rule).length ?? 0;

const hasFailed = (output: UnitOutput | undefined): boolean => countOf(output, "expansion/failed") > 0;

/**
 * The object of Flux or Argo CD that applied it was itself edited or deleted. That prunes, even where it is a guess
 * which repository or chart it named.
 */
function lostItsDeployer({ workspace, now }: States, { isDeployed, anchor }: Unit, old: Manifest): boolean {
  if (!isDeployed || !hasChanged(workspace, anchor)) return false;
  // An anchor that no longer expands may only have been pointed out of view.
  const isFollowed =
    !workspace.sources.text(anchor) || [...now.units.values()].some(({ unit }) => unit.anchor === anchor);
  // The folder is expanded by itself too, and may go on being applied as it is.
  const isStillThere = new View(now.index).named(old.kind, old.name ?? "").some((one) => keyOf(one) === keyOf(old));
  return isFollowed && !isStillThere;
}

/** Nothing shows that it was ever applied: it is a template, a sample, a chart's test, or made from guessed values. */
function wasNeverApplied(states: States, old: Manifest): boolean {
  const { workspace, before } = states;
  const output = before.units.get(old.path);
  if (!old.name || isTemplate(old)) return true;
  if (!output) return isSample(old.path) || (old.document.structural.length > 0 && !workspace.file(old.path));
  const { anchor, name, isGuess } = output.unit;
  if (isGuess && !lostItsDeployer(states, output.unit, old)) return true;
  if (output.expansion.result.isGuess || hasFailed(output)) return true;
  if (hasUnknownName(old) && workspace.sources.text(anchor) === undefined) return true;
  return (basename(anchor) === CHART_FILE && dirname(name) === "ci") || isUnusedDefaults(before.units, old.path);
}

/** What it was made from is half typed, or can no longer be followed. */
function isUnreadable({ workspace, files, now, before }: States, old: Manifest): boolean {
  const isBroken = (path: string): boolean =>
    hasChanged(workspace, path) &&
    workspace.anyFile(path)?.asYaml.parts.some(({ document }) => document.problems.length > 0) === true;
  const stops = (path: string): boolean => {
    const [is, was] = [now.units.get(path), before.units.get(path)];
    const gap = "expansion/not-checked";
    return hasFailed(is) || hasFailed(was) || (was !== undefined && countOf(is, gap) > countOf(was, gap));
  };
  const readers = before.units.has(old.path) ? [] : files.readersOf(old.path).map(({ file }) => file.path);
  const isMistyped = ({ name, kind, schema }: Manifest): boolean => name === old.name && kind !== old.kind && !schema;
  return (
    now.index.isBroken(old.path) ||
    [old.path, ...readers].some(stops) ||
    inputsOf(before, old).some((path) => /\.ya?ml$/.test(path) && !path.includes("templates") && isBroken(path)) ||
    now.index.files
      .get(old.path)
      ?.manifests.some((one) => (one.isOurs || !one.group || !one.kind) && isMistyped(one)) === true
  );
}

/** A new overlay elsewhere builds on it, which does not stop it from being applied as before. */
function hasBecomeBase({ workspace, files, now, before }: States, old: Manifest): boolean {
  const source = sourceOf(before, old);
  if (now.index.files.has(old.path) || !workspace.sources.text(source)) return false;
  const readers = files.readersOf(source);
  return (
    readers.length > 0 && readers.every(({ anchor }) => isKustomization(anchor) && !isWithin(source, dirname(anchor)))
  );
}

/** Its overlay or chart has moved to where nothing was expanded. */
function hasLeftView({ workspace, now, before }: States, old: Manifest): boolean {
  const { sources, earlierSources } = workspace;
  const source = sourceOf(before, old);
  if (!before.units.has(old.path) || now.units.has(old.path) || sources.text(source) !== undefined) return false;
  const isItsNewPlace = (path: string): boolean =>
    basename(path) === basename(source) &&
    earlierSources.text(path) === undefined &&
    sources.text(path) !== undefined &&
    !sources.leads().includes(path) &&
    (basename(dirname(path)) === basename(dirname(source)) || sources.text(path) === earlierSources.text(source));
  return [...earlierSources.paths].some(isItsNewPlace);
}

/** It was written twice. Namesakes in other folders may be for other management clusters, which kOps does not have. */
function hasDuplicate({ now, before }: States, old: Manifest): boolean {
  if (before.units.has(old.path)) return false;
  const bodyOf = ({ root }: Manifest): string => JSON.stringify(root.data);
  const isDuplicate = (other: Manifest): boolean =>
    !other.partial &&
    keyOf(other) === keyOf(old) &&
    (!dialectOf(old).usesApiServer ||
      dirname(other.path) === dirname(old.path) ||
      (old.kind === "Cluster" && bodyOf(other) === bodyOf(old)));
  return new View(now.index).named(old.kind, old.name ?? "").some(isDuplicate);
}

export const isInDoubt = (states: States, old: Manifest): boolean =>
  states.workspace.settings.forFile(old.path).isExcluded(sourceOf(states.before, old)) ||
  [wasNeverApplied, isUnreadable, hasBecomeBase, hasLeftView, hasDuplicate].some((holds) => holds(states, old));

/** Whether `found` is only the file or base that an overlay has stopped using, which nothing applies by itself. */
export function isLeftBehind({ workspace: { sources }, now, before }: States, old: Manifest, found: Manifest): boolean {
  const output = before.units.get(old.path);
  const source = sourceOf(now, found);
  if (!output || source === output.unit.anchor) return false;
  if (!output.expansion.read.has(source) || (now.units.has(found.path) && !isKustomization(source))) return false;
  const { anchor } = output.unit;
  // A folder that has lost its kustomization is applied as it stands.
  if (isKustomization(anchor) && !sources.text(anchor) && isWithin(source, dirname(anchor))) return false;
  return !allAppliers(sources).some(({ folder }) => folder === dirname(source) && folder !== dirname(anchor));
}
