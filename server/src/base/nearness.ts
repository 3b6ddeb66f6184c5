import { dirname, sep } from "node:path";

interface Placed {
  path: string;
}

const STEP_UP = 1000;

/** Whether a path is a folder or lies under it. */
export const isWithin = (path: string, folder: string): boolean =>
  path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);

/** The folders that hold a path, nearest first. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let at = path; dirname(at) !== at; at = dirname(at)) folders.push(dirname(at));
  return folders;
}

function foldersAfter(path: string, start: number): number {
  let count = 0;
  for (let at = path.indexOf(sep, start); at >= 0; at = path.indexOf(sep, at + 1)) count++;
  return count;
}

/** Smaller is nearer: the same file, then the fewest folders up, then the fewest down. */
export function distanceBetween({ path: from }: Placed, { path: to }: Placed): number {
  if (from === to) return 0;
  let shared = 0;
  while (from.charCodeAt(shared) === to.charCodeAt(shared)) shared++;
  return 1 + foldersAfter(from, shared) * STEP_UP + foldersAfter(to, shared);
}

/** The candidates that share the lowest score. */
export function lowest<T>(candidates: readonly T[], scoreOf: (candidate: T) => number): T[] {
  const scores = candidates.map(scoreOf);
  const least = scores.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
  return candidates.filter((_, index) => scores[index] === least);
}

export const allNearest = <T extends Placed>(from: Placed, candidates: readonly T[]): T[] =>
  lowest(candidates, (candidate) => distanceBetween(from, candidate));

export const sole = <T>(candidates: readonly T[]): T | undefined =>
  candidates.length === 1 ? candidates[0] : undefined;

/**
 * Searches the file at `path`, then each folder above it, then everywhere, and gives the first result that is not
 * empty.
 */
export function searchOutwards<T>(path: string, search: (area?: string) => T[]): T[] {
  for (let area = path; dirname(area) !== area; area = dirname(area)) {
    const found = search(area);
    if (found.length > 0) return found;
  }
  return search();
}

/**
 * The file or folder outside which some rival is at least as near as `target`, so that a search for the users of
 * `target` can stay inside it. Undefined if no rival limits it.
 */
export function reachOf<T extends Placed>(
  target: T,
  search: (area?: string) => T[],
  isRival: (other: T) => boolean,
): string | undefined {
  const depth = foldersAfter(target.path, 0);
  const isMatch = (other: T): boolean => other !== target && isRival(other) && foldersAfter(other.path, 0) <= depth;
  if (!search().some(isMatch)) return undefined;
  return [target.path, ...foldersAbove(target.path)].find((area) => search(dirname(area)).some(isMatch));
}
