// The objects that an upgrade is planned for: those that get applied, whether they are written or expanded.

import { finish } from "../../base/slices";
import type { Rendered } from "../../expand/rendered";
import { leadersOf, type Track, trackOf } from "../../model/upgrade/tracks";
import { type Span, spanOf } from "../../syntax/location";
import type { Indexes } from "../../workspace/index/indexes";
import type { Manifest } from "../../workspace/index/manifest";
import { View } from "../../workspace/index/view";
import type { Target } from "../../workspace/settings/target";
import type { Analysis } from "../analysis";
import { isApplied, traceOfSpan } from "../expanded/route";
import { writtenAt } from "../expanded/written";

/** The overlay, or the template with its values, that an object is expanded from. */
export const unitOf = ({ expansions }: Analysis, { path }: { path: string }): Rendered | undefined =>
  expansions.files.byPath.get(path);

/** Where an object finds the others. A template that is planned as it is written is only in the workspace. */
export function indexesOf({ expansions, workspace }: Analysis, { path }: Manifest): Indexes {
  const { indexes } = expansions.files;
  return indexes.current.files.has(path) ? indexes : workspace;
}

export const viewOf = (analysis: Analysis, manifest: Manifest): View => new View(indexesOf(analysis, manifest).current);

export const trackFor = (analysis: Analysis, leader: Manifest): Track => trackOf(viewOf(analysis, leader), leader);

export const targetFor = (analysis: Analysis, manifest: Manifest): Target =>
  analysis.checker.on(indexesOf(analysis, manifest)).targetOf(manifest);

/**
 * Whether an expansion gets a plan. One with guessed values does only if it has a Kubernetes version and the template
 * as written has none.
 */
function isPlanned(analysis: Analysis, rendered: Rendered): boolean {
  const { isGuess, file, expansion } = rendered;
  if (!isGuess) return isApplied(analysis, rendered);
  const { checker, workspace } = analysis;
  const written = expansion.replaces.flatMap((path) => workspace.file(path)?.manifests ?? []);
  return (
    file.manifests.some((manifest) => manifest.schema && targetFor(analysis, manifest).kubernetes) &&
    !written.some((manifest) => manifest.schema && checker.targetOf(manifest).kubernetes)
  );
}

export function unitsReading(analysis: Analysis, path: string): Rendered[] {
  const { files } = analysis.expansions;
  finish(files.updating());
  return files.readersOf(path).filter((unit) => isPlanned(analysis, unit));
}

export const isReplaced = (analysis: Analysis, path: string): boolean =>
  unitsReading(analysis, path).some(({ expansion }) => expansion.replaces.includes(path));

/** The objects that get applied from some files: their own, or those of the expansions that read them. */
export function appliedFrom(analysis: Analysis, paths: string[]): Manifest[] {
  const files = paths.flatMap((path) => [
    ...(isReplaced(analysis, path) ? [] : [analysis.workspace.file(path)]),
    ...unitsReading(analysis, path).map(({ file }) => file),
  ]);
  return [...new Set(files)].flatMap((file) => file?.manifests ?? []);
}

/** The objects that decide the versions which a file's text runs on. */
export const leadersFor = (analysis: Analysis, manifests: Manifest[]): Manifest[] => [
  ...new Set(manifests.flatMap((manifest) => leadersOf(viewOf(analysis, manifest), manifest))),
];

/** Where the user wrote a place of an applied object. Undefined for what only a controller writes. */
export function writtenSpan(analysis: Analysis, span: Span, rendered = unitOf(analysis, span)): Span | undefined {
  const origin = rendered && traceOfSpan(analysis, rendered, span)?.origin;
  return rendered ? origin && writtenAt(analysis.workspace, origin)?.span : span;
}

/** As `writtenSpan`, or else the start of the file that begins the expansion. */
export function shownSpan(analysis: Analysis, span: Span): Span {
  const anchor = { path: unitOf(analysis, span)?.anchor ?? span.path, start: 0, end: 0 };
  return writtenSpan(analysis, span) ?? writtenAt(analysis.workspace, anchor)?.span ?? span;
}

export const headOf = (analysis: Analysis, { root }: Manifest): Span => shownSpan(analysis, spanOf(root));
