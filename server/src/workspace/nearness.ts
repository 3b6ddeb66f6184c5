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

/** The one nearest candidate. A tie gives none, since a guess could mix two clusters. */
export const nearest = <T extends Placed>(from: Placed, candidates: readonly T[]): T | undefined =>
  sole(candidates.length > 1 ? allNearest(from, candidates) : candidates);

/** A test for whether some rival is plainly nearer to a place than `target` is. It takes no longer with more rivals. */
export function outdoneBy(rivals: readonly Placed[], target: Placed): (from: Placed) => boolean {
  const theirs = new Set<string>();
  for (const { path } of rivals) {
    for (let at = path; !theirs.has(at) && !isWithin(target.path, at); at = dirname(at)) theirs.add(at);
  }
  return ({ path }) => {
    for (let at = path; theirs.size > 0 && !isWithin(target.path, at) && dirname(at) !== at; at = dirname(at)) {
      if (theirs.has(at)) return true;
    }
    return false;
  };
}
