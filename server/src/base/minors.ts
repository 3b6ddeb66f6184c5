import { memoize } from "./memoize";

/** A release without its patch number, such as "1.30". */
export type Minor = string;

/** Both ends are inclusive, and a missing end is open. */
export interface Range {
  /** With a patch number for a check that was backported. `within` compares only the minor. */
  since?: Minor;
  /** For a check that was backported to several minors: the patch release that brought it to each one after `since`. */
  alsoSince?: string[];
  until?: Minor;
  /** For each minor that left the range with a patch release, that release. */
  fixedIn?: string[];
}

const ordinal = memoize((minor: Minor): number => {
  const [major = 0, rest = 0] = minor.split(".").map(Number);
  return major * 1000 + rest;
});

export const compareMinors = (a: Minor, b: Minor): number => ordinal(a) - ordinal(b);

export const atLeast = (minor: Minor, bound: Minor): boolean => ordinal(minor) >= ordinal(bound);

export function within(minor: Minor, { since, until }: Range): boolean {
  return (since === undefined || atLeast(minor, since)) && (until === undefined || atLeast(until, minor));
}

/** The patch number of "1.30.2" or "v1.30.2-rc.1". */
export function patchOf(version: string | undefined): number | undefined {
  const [, patch] = /^v?\d+\.\d+\.(\d+)/.exec(version ?? "") ?? [];
  return patch === undefined ? undefined : Number(patch);
}

/**
 * The patch release with which a range starts to hold in a minor. Undefined unless it starts partway through that
 * minor.
 */
export const lateStartIn = (minor: Minor, { since, alsoSince = [] }: Range): string | undefined =>
  [since, ...alsoSince].find((release) => patchOf(release) && minorOf(release) === minor);

export function addMinors(minor: Minor, count: number): Minor {
  const [major, rest] = minor.split(".");
  return `${major}.${Number(rest) + count}`;
}

/** The minor of "1.30", "v1.30.2-rc.1" or a download URL that holds "/v1.30.". */
export function minorOf(version: string | undefined): Minor | undefined {
  const match = version && (/^v?(\d{1,3})\.(\d{1,3})(?:$|[.+-])/.exec(version) ?? /\/v(1)\.(\d{1,3})\./.exec(version));
  return match ? `${Number(match[1])}.${Number(match[2])}` : undefined;
}

/** Joins the ranges that overlap. The oldest comes first. */
export function joinedRanges(ranges: Array<{ since: Minor; until: Minor }>): Range[] {
  const joined: typeof ranges = [];
  for (const { since, until } of ranges.toSorted((a, b) => compareMinors(a.since, b.since))) {
    const last = joined.at(-1);
    if (!last || !atLeast(last.until, since)) joined.push({ since, until });
    else if (atLeast(until, last.until)) last.until = until;
  }
  return joined;
}

export function describeRange({ since, until }: Range): string {
  if (since && until) return since === until ? since : `${since} to ${until}`;
  if (since) return `${since} and later`;
  return until ? `up to ${until}` : "all releases";
}
