import { abridged, quote } from "../../base/wording";
import { dataIn, differs, type Versions } from "../../model/diff/fields";
import { mayQuote, WITHHELD } from "../../model/secrets/policy";
import { append, type Edit, restore } from "../../syntax/edits/edit";
import type { Value } from "../../syntax/value";
import { type Fix, manualFix, type Report } from "./rule";

/** A value for a message: a quoted scalar, "unset", or a map or list on one line. A secret is left out. */
export function shown(value: Value): string {
  if (value.isAbsent) return "unset";
  if (!mayQuote(value)) return WITHHELD;
  return value.node?.kind === "scalar" ? quote(value.scalar ?? value.text) : abridged(JSON.stringify(value.data));
}

/** `class changes from "Classic" to "Network"`, or `passwd changes`. */
export const describeChange = ({ now, old }: Versions): string =>
  mayQuote(now) && mayQuote(old) ? `${now.name} changes from ${shown(old)} to ${shown(now)}` : `${now.name} changes`;

/** The edits that put the baseline's values back, for those of the places that have changed. */
export const undo = (...places: Versions[]): Edit[] => places.filter(differs).map(({ now, old }) => restore(now, old));

/** Puts the baseline's value back, or removes a field that the baseline lacks. */
export function revert({ now, old }: Versions): Fix {
  if (!old.isWritten) return manualFix(`Revert: remove ${now.name}`, restore(now, old));
  const wanted = old.node?.kind === "scalar" && mayQuote(old) ? ` to ${shown(old)}` : "";
  return manualFix(`Revert ${now.name}${wanted}`, restore(now, old));
}

/** Adds an item that the baseline's list had to the end of the current one. */
export const putBack = (list: Value, item: Value): Edit => append(list, item.data ?? null);

/** What every finding about one edited field has: its place, what to acknowledge, and the revert after any better fix. */
export function aboutChange(place: Versions, ...better: Fix[]): Pick<Report, "at" | "change" | "fixes"> {
  return { at: place.now, change: [dataIn(place.old), dataIn(place.now)], fixes: [...better, revert(place)] };
}
