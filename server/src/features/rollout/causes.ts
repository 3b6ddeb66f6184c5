// Which edited line a change to an expanded object comes from.

import type { Rendered } from "../../expand/rendered";
import { type Origin, originsOverlap, sameOrigin } from "../../expand/traced";
import { type Change, type Comparison, changesIn, nearestIn } from "../../model/rollout/changes";
import type { Value } from "../../syntax/value";
import { follow } from "../../workspace/relations/relations";
import type { Analysis } from "../analysis";
import { editedLinesOf, suspectsAmong } from "../expanded/edited-lines";
import { wayOf } from "../expanded/way";

/**
 * The values from which a change is traced back to an edit. If a reference names a new template, the template's changed
 * values come first, since the name is often a hash of them.
 */
export function valuesBehind({ manifest, view, before }: Comparison, { path, old, current }: Change): Value[] {
  const own = current?.at ?? nearestIn(manifest, path);
  const [was, now] = path.at(-1) === "name" ? [old?.at.parent, current?.at.parent] : [];
  const [baseline, template] = [was && follow(before, was), now && follow(view, now)];
  if (!baseline || !template) return [own];
  const changes = changesIn({ manifest: template, baseline, view, before });
  return [own, ...changes.flatMap((change) => change.current?.at ?? [])];
}

/**
 * The edited lines that each change comes from, found through the origins of its values. An edited condition or a
 * removed line is the origin of no value, so a change with no line gets the first edit of each file that explains no
 * other change.
 */
export function causesOf(analysis: Analysis, rendered: Rendered, changes: Value[][]): Origin[][] {
  const edited = [...rendered.read].flatMap((path) => editedLinesOf(analysis.workspace, path));
  const traced = changes.map((values) => {
    const way = values.flatMap((value) => wayOf(analysis, rendered, value));
    return [...new Set(way.flatMap((place) => edited.find((line) => originsOverlap(line, place)) ?? []))];
  });
  const suspects = suspectsAmong(analysis.workspace, edited);
  const spare = suspects.filter((line) => !traced.some((lines) => lines.some((other) => sameOrigin(line, other))));
  const likely = spare.length > 0 ? spare : suspects;
  const firsts = likely.filter(({ path }, index) => likely[index - 1]?.path !== path);
  return traced.map((lines) => (lines.length > 0 ? lines : firsts));
}
