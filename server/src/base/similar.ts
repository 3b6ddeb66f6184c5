import { distance } from "fastest-levenshtein";

const sortedLetters = (text: string): string => text.split("").sort().join("");

/** Edit distance ignoring case, with two swapped letters as one slip. */
export function slipsBetween(a: string, b: string): number {
  const [left, right] = [a.toLowerCase(), b.toLowerCase()];
  const edits = distance(left, right);
  return edits === 2 && sortedLetters(left) === sortedLetters(right) ? 1 : edits;
}

/** The candidate that a word is most likely a slip of, if one is near enough. */
export function closest(
  word: string,
  candidates: Iterable<string>,
  mostSlips = Math.min(3, Math.floor((word.length + 1) / 4)),
): string | undefined {
  let best: string | undefined;
  let fewest = mostSlips + 1;
  for (const candidate of candidates) {
    if (candidate === word || Math.abs(candidate.length - word.length) >= fewest) continue;
    const slips = slipsBetween(word, candidate);
    if (slips < fewest) [best, fewest] = [candidate, slips];
  }
  return best;
}

export const withoutDigits = (name: string): string => name.replaceAll(/\d/g, "");
