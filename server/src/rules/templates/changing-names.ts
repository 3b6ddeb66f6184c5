import type { Manifest } from "../api";

/** What differs from one release or spec to the next: versions, revisions, hashes, dates and random text. */
const CHANGING = /version|revision|sha\d|adler32|md5|hash|checksum|digest|uuid|\brand|\bnow\b|timestamp|suffix/i;
/** A named template may compute a hash, unless it is one of those that give the name of the release or cluster. */
const OPAQUE_CALL = /\b(?:include|template)\s+"(?![^"]*(?:\.|full|cluster|component)name")|\btpl\b/i;
const VARIABLE = /\$[A-Za-z_]\w*/g;

/** Whether a template makes an object's name from something that changes, so that an edit makes a new object. */
export function hasChangingName({ root, document }: Manifest): boolean {
  const name = root.child("metadata", "name").node;
  if (name?.kind !== "scalar" || !name.templated) return false;
  const isChanging = (source: string): boolean => CHANGING.test(source) || OPAQUE_CALL.test(source);
  const tags = document.placeholders.map(({ start, end }) => document.text.slice(start, end));
  const isChangingVariable = (variable: string): boolean => {
    const assignments = tags.filter((tag) => /:?=/.test(tag) && tag.split(/:?=/, 1)[0]?.includes(variable));
    // One that is set in an earlier document could be anything.
    return assignments.length === 0 || assignments.some(isChanging);
  };
  return document.placeholders.some(({ start, end, syntax }) => {
    if (end <= name.start || start >= name.end) return false;
    const source = document.text.slice(start, end);
    return isChanging(source) || (syntax === "braces" && (source.match(VARIABLE) ?? []).some(isChangingVariable));
  });
}
