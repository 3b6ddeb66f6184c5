import { closest } from "../../../../catalog/similar";
import { rewrite } from "../../../../manifest/edits/edit";
import type { Value } from "../../../../manifest/value";
import { type Report, unsafeFix } from "../../../rule";
import { abridged, didYouMean, listed, quote } from "../../../wording";

/** A finding for a name that is not among those defined, with the likeliest one as its fix. */
export function unknownName(at: Value, name: string, defined: string[], message: string, guess?: string): Report {
  const likely = closest(name, defined) ?? guess;
  const names = defined.filter((own) => own !== "");
  const choices = names.length > 0 ? ` It has ${abridged(listed(names, "and"))}.` : "";
  return {
    at,
    message: message + (didYouMean(likely) || choices),
    fixes: likely ? [unsafeFix(`Use ${quote(likely)}`, rewrite(at, name, likely))] : [],
  };
}
