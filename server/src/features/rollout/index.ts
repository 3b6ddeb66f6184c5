import { isComparable } from "../../model/diff/compare";
import { assess } from "../../model/rollout/assess";
import { type Comparison, nearestIn, type Verdict } from "../../model/rollout/changes";
import { type Effect, tableOf } from "../../model/rollout/table";
import { type Span, spanOf } from "../../syntax/location";
import { counterpartOf } from "../../workspace/baseline/baseline";
import type { Manifest } from "../../workspace/index/manifest";
import type { SourceFile } from "../../workspace/index/source-file";
import { View } from "../../workspace/index/view";
import type { Workspace } from "../../workspace/workspace";

interface RolloutField {
  /** As the file spells it, or as the baseline did if it is gone. */
  name: string;
  effect: Effect;
  /** What the change does, to follow the name. */
  words: string;
  at: Span;
}

/** What applying an object would do to machines, compared with its baseline. */
export interface Rollout {
  manifest: Manifest;
  /** The strongest effect of its fields. */
  effect: Effect;
  summary: string;
  fields: RolloutField[];
}

/** From the strongest to the mildest. */
const EFFECT_WORDS: Record<Effect, string> = {
  replace: "replaces machines",
  "new-machines": "reaches new machines only",
  "in-place": "applies in place",
};

/** A list without names is one field, since an insertion changes every item after it. */
function fieldOf(
  { manifest, baseline }: Comparison,
  { change, words }: Verdict<unknown>,
  effect: Effect,
): RolloutField {
  const index = change.path.findIndex((step) => typeof step === "number");
  const path = index < 0 ? change.path : change.path.slice(0, index);
  const [old, at] = [nearestIn(baseline, path), nearestIn(manifest, path)];
  const isGone = !change.current && old.path.length > at.path.length;
  return {
    name: (isGone ? old : at).fullName,
    effect,
    words: words ?? EFFECT_WORDS[effect],
    at: spanOf(at, { on: "entry" }),
  };
}

function rolloutOf(comparison: Comparison): Rollout | undefined {
  const { manifest } = comparison;
  const { verdicts = [], replaced } = assess(comparison) ?? {};
  const effects = Object.keys(EFFECT_WORDS) as Effect[];
  const effect = effects.find((candidate) => verdicts.some((verdict) => verdict.effect === candidate));
  // A change that is not known may replace machines, so nothing milder can be promised beside it.
  if (!effect || (effect !== "replace" && verdicts.some((verdict) => !verdict.effect))) return undefined;
  const fields = effects.flatMap((listed) =>
    verdicts.filter((verdict) => verdict.effect === listed).map((verdict) => fieldOf(comparison, verdict, listed)),
  );
  const conditions = verdicts.filter((verdict) => verdict.effect === "replace").map(({ change }) => change.row?.timing);
  const when = conditions.every(Boolean) ? ` ${conditions[0]}` : "";
  const shared = verdicts.every(({ words }) => words === verdicts[0]?.words) ? verdicts[0]?.words : undefined;
  return {
    manifest,
    effect,
    summary: effect === "replace" ? `replaces ${replaced}${when}` : (shared ?? EFFECT_WORDS[effect]),
    fields: [...new Map(fields.map((field) => [`${field.effect} ${field.name}`, field])).values()],
  };
}

/** The rollouts of a file's changed objects, or of the wanted ones. An object whose effect is not known has none. */
export function rolloutsIn(
  workspace: Workspace,
  file: SourceFile,
  isWanted: (manifest: Manifest) => boolean = () => true,
): Rollout[] {
  if (workspace.baseline.files.size === 0 || workspace.baseline.files.get(file.path)?.text === file.text) return [];
  const [view, before] = [workspace.view(), new View(workspace.baseline)];
  return file.manifests.flatMap((manifest) => {
    const baseline =
      tableOf(manifest) && isComparable(manifest) && isWanted(manifest) && counterpartOf(manifest, view, before);
    if (!baseline || baseline.document.text === manifest.document.text || !isComparable(baseline)) return [];
    return rolloutOf({ manifest, baseline, view, before }) ?? [];
  });
}

/** Where an object's rollout is shown. */
export const headOf = (manifest: Manifest): Span => spanOf(manifest.root);
