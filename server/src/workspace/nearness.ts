import { dirname, sep } from "node:path";

interface Placed {
  path: string;
}

/** Smaller is nearer: the same file, then the fewest folders up, then the fewest down. */
export function distanceBetween(from: Placed, to: Placed): number {
  if (from.path === to.path) return 0;
  const [own, other] = [dirname(from.path).split(sep), dirname(to.path).split(sep)];
  const differsAt = own.findIndex((folder, depth) => folder !== other[depth]);
  const shared = differsAt < 0 ? own.length : differsAt;
  return 1 + (own.length - shared) * 1000 + (other.length - shared);
}

/** The one nearest candidate. A tie gives none, since a guess could mix two clusters. */
export function nearest<T extends Placed>(from: Placed, candidates: readonly T[]): T | undefined {
  if (candidates.length <= 1) return candidates[0];
  const distances = candidates.map((candidate) => distanceBetween(from, candidate));
  const least = distances.reduce((a, b) => Math.min(a, b));
  return distances.indexOf(least) === distances.lastIndexOf(least) ? candidates[distances.indexOf(least)] : undefined;
}
