import { distance } from "fastest-levenshtein";

const sortedLetters = (text: string): string => text.split("").sort().join("");

/**
 * How many typing mistakes ("slips") lie between two words: their edit distance ignoring case, with swapped letters
 * counted as one.
 */
export function slipsBetween(a: string, b: string): number {
  const [left, right] = [a.toLowerCase(), b.toLowerCase()];
  const edits = distance(left, right);
  return edits === 2 && sortedLetters(left) === sortedLetters(right) ? 1 : edits;
}

/** The candidate that `word` is most likely a misspelling of, if one is near enough. */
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
