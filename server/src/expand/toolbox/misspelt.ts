import { closest, slipsBetween } from "../../base/similar";
import { didYouMean, quote } from "../../base/wording";
import type { Path } from "../../syntax/path";
import type { Problem } from "../expander";
import { type Origin, type Traced, tracedAt, traceTo } from "../traced";

/** Names such as `zoneA` and `zoneB`, or `minSize` and `maxSize`, are meant to differ. */
const familyOf = (name: string): string =>
  name.replaceAll(/\d+|(?<=[a-z\d])[A-Z]$|[_-][a-z]$|min|max|Min|Max/g, "#").toLowerCase();

/** The key that a missing one is probably a slip of. One that the templates read too must be very near. */
function likelyKey(values: Traced, path: Path, words: ReadonlySet<string>): string | undefined {
  const name = String(path.at(-1));
  const holder = tracedAt(values, path.slice(0, -1));
  const keys = holder?.kind === "map" ? [...holder.entries].filter(([, { keyTrace }]) => keyTrace) : [];
  const candidates = keys
    .map(([key]) => key)
    .filter((key) => slipsBetween(key, name) === 0 || familyOf(key) !== familyOf(name))
    .filter((key) => !words.has(key) || (slipsBetween(key, name) <= 1 && key !== `${name}s` && name !== `${key}s`));
  return closest(name, candidates);
}

export interface Absence {
  path: Path;
  place: Origin;
  /** kOps is certain to stop here. */
  isFatal: boolean;
}

/** A key that nothing supplies is for someone else to fill, unless it is a slip or all the values are in view. */
export function problemOfAbsence({ path, place, isFatal }: Absence, values: Traced, words: Set<string>): Problem[] {
  const name = String(path.at(-1));
  const likely = likelyKey(values, path, words);
  const fix = likely && /^\w+$/.test(likely) && place.end - place.start === name.length ? likely : undefined;
  const common = { at: traceTo(place), fix: fix ? { title: `Change to ${fix}`, at: place, text: fix } : undefined };
  if (isFatal) {
    const advice = didYouMean(likely) || " Add it to the values.";
    return [
      {
        ...common,
        rule: "expansion/failed",
        message: `kOps stops here, since no value is named ${quote(name)}.${advice}`,
      },
    ];
  }
  const message = `The template gets no value for ${quote(name)}.${didYouMean(likely)}`;
  return likely ? [{ ...common, rule: "expansion/misspelt-variable", message }] : [];
}
