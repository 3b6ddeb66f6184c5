import { slipsBetween, withoutDigits } from "../base/similar";
import { findPlaceholders } from "../syntax/templates/placeholders";

const wordsOf = (name: string): string[] => name.split(/[-._]/);
const placeholdersIn = (name: string): string =>
  findPlaceholders(name)
    .map(({ start, end }) => name.slice(start, end))
    .join();

/** Names in a series differ on purpose, by a number or a short word: md-0 and md-1, zone-a and zone-b, cpu and gpu. */
export function isSlipOf(name: string, other: string): boolean {
  if (slipsBetween(name, other) > 2 || placeholdersIn(name) !== placeholdersIn(other)) return false;
  const [words, otherWords] = [wordsOf(name), wordsOf(other)];
  if (words.join("").toLowerCase() === otherWords.join("").toLowerCase()) return true;
  if (words.length !== otherWords.length || withoutDigits(name) === withoutDigits(other)) return false;
  return words.every((word, index) => {
    const wanted = otherWords[index] ?? "";
    const length = Math.max(word.length, wanted.length);
    return slipsBetween(word, wanted) <= (length >= 8 ? 2 : length >= 4 ? 1 : 0);
  });
}

/** Whether two texts come out the same. That is unknown unless both have the same placeholders, or none. */
export function sameText(a: string | undefined, b: string | undefined): boolean | undefined {
  if (a === undefined || b === undefined) return undefined;
  if (a === b) return true;
  return placeholdersIn(a) === placeholdersIn(b) ? false : undefined;
}
