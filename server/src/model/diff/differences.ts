import { patternOf } from "../../catalog/shape";
import { v1beta2Moves } from "../../catalog/spellings";
import type { Path } from "../../syntax/path";
import type { Value } from "../../syntax/value";
import type { Manifest } from "../../workspace/index/manifest";
import { sameText } from "../similar-names";
import { compareSettings, type SettingChange } from "./compare";
import type { Versions } from "./fields";
import { type EffectiveSetting, type EffectiveSettings, isArgumentList, scalarsIn } from "./settings";

/** `now` and `old` are the scalar, or the outermost list or argument map that holds it. */
export interface Difference extends Versions {
  /** The scalar that differs, in the current object. */
  at: Value;
  /** Its path in the usual API version, with `[]` for indexes. */
  pattern: string;
  texts: [before: string | undefined, after: string | undefined];
}

const isArgumentItem = (item: Value | undefined): boolean =>
  typeof item?.key === "number" && isArgumentList(item.parent?.key);

function certainlyDiffer({ old, current }: SettingChange): boolean {
  if (old && current) {
    return old.at.isSet && current.at.isSet ? old.text !== current.text : sameText(old.text, current.text) === false;
  }
  const { at, isCopy } = (old ?? current) as EffectiveSetting;
  // A placeholder may come to the default, but a list that gains or loses an item has changed.
  return !isCopy && (at.isSet || typeof at.key === "number" || isArgumentItem(at.parent));
}

/** Whether no template or patch adds or drops anything under a value. */
const isWhole = (value: Value): boolean =>
  value.node?.kind === "scalar" ||
  (value.isComplete && value.children.every((child) => child.isAbsent || isWhole(child)));

const tagsOf = ({ document }: Manifest): string =>
  document.structural.map(({ start, end }) => document.text.slice(start, end).replaceAll(/\s/g, "")).join();

/** For a part that holds a template's `if` or loop: whether the difference is there whichever branches are taken. */
function holdsInTemplate({ path, old, current }: SettingChange, manifest: Manifest, baseline: Manifest): boolean {
  // A tag that comes or goes may shift the items of a list.
  const isFixed = !(current ?? old)?.at.isConditional && path.every((step) => typeof step === "string");
  if (current && old) return isFixed || tagsOf(manifest) === tagsOf(baseline);
  return isFixed && !(current ? baseline : manifest).get(path).isUnknown;
}

/** Drops the final `value` from the path of an `extraArgs` item, so that the argument's name identifies it. */
const shortened = (path: Path): Path => (isArgumentList(path.at(-3)) ? path.slice(0, -1) : path);

const positionsIn = (settings: EffectiveSettings): Map<EffectiveSetting | undefined, number> =>
  new Map(Array.from(settings.values(), (setting, index) => [setting, index]));

/**
 * The scalars in a part of an object that certainly differ in effect from its baseline, from top to bottom and then
 * those that are gone. A move to v1beta2 does not count. Other changes of API version cannot be compared.
 */
export function scalarDifferences(part: string, manifest: Manifest, baseline: Manifest): Difference[] {
  const states = [manifest, baseline];
  const isComparable = manifest.apiVersion === baseline.apiVersion || v1beta2Moves(manifest.kind).length > 0;
  if (!isComparable || states.some(({ document }) => document.problems.length > 0)) return [];
  const isShaped = states.some(
    (state) => state.partial || (state.document.placeholders.length > 0 && !isWhole(state.get(part))),
  );
  const after = scalarsIn(manifest, part);
  const positions = positionsIn(after);
  return compareSettings(scalarsIn(baseline, part), after)
    .sort((a, b) => (positions.get(a.current) ?? after.size) - (positions.get(b.current) ?? after.size))
    .map((change) => ({ ...change, path: shortened(change.path) }))
    .filter((change) => certainlyDiffer(change) && (!isShaped || holdsInTemplate(change, manifest, baseline)))
    .flatMap(({ path, old, current }): Difference | [] => {
      // Conversion to v1beta2 writes some fields twice. The difference is reported only for the original.
      if (old?.isCopy && current?.isCopy) return [];
      // It only seems added or removed: on the other side a placeholder stands for one of its parents.
      if (!(current && old) && (current ? baseline : manifest).get(path).nearestWritten.isUnknown) return [];
      const inside = path.findIndex((step, index) => typeof step === "number" || isArgumentList(path[index - 1]));
      const field = inside < 0 ? path : path.slice(0, inside);
      return {
        ...(isShaped && current && old
          ? { now: current.at, old: old.at }
          : { now: manifest.get(field), old: baseline.get(field) }),
        at: current?.at ?? manifest.get(path),
        pattern: patternOf(undefined, path),
        texts: [old?.text, current?.text],
      };
    });
}
