// Which edited line a change to an expanded object comes from.

import type { Rendered } from "../../expand/rendered";
import { type Origin, originsOverlap, sameOrigin } from "../../expand/traced";
import { type Change, type Comparison, changesIn, nearestIn } from "../../model/rollout/changes";
import type { Value } from "../../syntax/value";
import { manifestOf } from "../../workspace/index/manifest";
import { follow } from "../../workspace/relations/relations";
import type { Analysis } from "../analysis";
import { editedLinesOf } from "./edited-lines";

/** A reference to a template under a new name is often computed from the template's content, so that counts first. */
export function valuesBehind({ manifest, view, before }: Comparison, { path, old, current }: Change): Value[] {
  const own = current?.at ?? nearestIn(manifest, path);
  const [was, now] = path.at(-1) === "name" ? [old?.at.parent, current?.at.parent] : [];
  const [baseline, template] = [was && follow(before, was), now && follow(view, now)];
  if (!baseline || !template) return [own];
  const changes = changesIn({ manifest: template, baseline, view, before });
  return [own, ...changes.flatMap((change) => change.current?.at ?? [])];
}

/** The places that a value was written at and passed through. */
function wayOf({ expansions }: Analysis, rendered: Rendered, value: Value): Origin[] {
  const { path, document } = manifestOf(value);
  const source = path === rendered.file.path ? rendered : expansions.files.byPath.get(path);
  const file = source?.file ?? expansions.files.indexes.current.files.get(path);
  const extent = value.node?.kind === "scalar" ? value.node : value.entry;
  if (!extent || !file?.holds(document)) return [];
  const shift = file.startOf(document);
  const range = { start: extent.start + shift, end: extent.end + shift };
  if (!source) return [{ path, ...range }];
  return source.expansion.text.originsAt(range).flatMap((own) => {
    const trace = expansions.inUsersFiles(source, own);
    return trace ? [trace.origin, ...trace.via] : [];
  });
}

/**
 * For each of some changes, given by their values, the edited lines that it comes from. No value leads back to a
 * condition or a removed line, so such a change goes to the first edit of each file that explains no other.
 */
export function causesOf(analysis: Analysis, rendered: Rendered, changes: Value[][]): Origin[][] {
  const edited = [...rendered.read].flatMap((path) => editedLinesOf(analysis.workspace, path));
  const traced = changes.map((values) => {
    const way = values.flatMap((value) => wayOf(analysis, rendered, value));
    return [...new Set(way.flatMap((place) => edited.find((line) => originsOverlap(line, place)) ?? []))];
  });
  const spare = edited.filter((line) => !traced.some((lines) => lines.some((other) => sameOrigin(line, other))));
  const likely = spare.length > 0 ? spare : edited;
  const firsts = likely.filter(({ path }, index) => likely[index - 1]?.path !== path);
  return traced.map((lines) => (lines.length > 0 ? lines : firsts));
}
