import {
  abridged,
  closest,
  didYouMean,
  listed,
  quote,
  type Report,
  rewrite,
  unsafeFix,
  type Value,
} from "../../../api";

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
