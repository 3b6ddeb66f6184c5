// A check that came with a patch release certainly applies only where the user pins a patch number.
import { lateStartIn, type Minor, minorOf, patchOf, type Range, within } from "../../base/minors";
import type { Target } from "./target";

const pinnedPatch = ({ pin }: Target, minor: Minor): number | undefined =>
  minorOf(pin?.version) === minor ? patchOf(pin?.version) : undefined;

/** A minor with no pinned patch is taken to have the fixes of its patch releases. */
function isFixed(target: Target, { fixedIn }: Range, minor: Minor): boolean {
  const fix = patchOf(fixedIn?.find((release) => minorOf(release) === minor));
  return fix !== undefined && (pinnedPatch(target, minor) ?? fix) >= fix;
}

/** Whether a minor in use lies in a range, unless its patch is too early or too late. */
export function mayBeWithin(target: Target, range: Range, minor = target.release): boolean {
  const first = patchOf(lateStartIn(minor, range));
  if (isFixed(target, range, minor)) return false;
  return within(minor, range) && (first === undefined || (pinnedPatch(target, minor) ?? first) >= first);
}

/** The patch releases with which a range starts, and which may or may not have been installed. */
export const undecidedPatches = (target: Target, range: Range): string[] =>
  target.releases.flatMap((minor) => (pinnedPatch(target, minor) === undefined && lateStartIn(minor, range)) || []);

export const isCertainlyWithin = (target: Target, range: Range): boolean =>
  target.releases.every((minor) => mayBeWithin(target, range, minor)) && undecidedPatches(target, range).length === 0;
