import { findPlaceholders } from "../../../manifest/placeholders";

const placeholdersIn = (text: string): string =>
  findPlaceholders(text)
    .map(({ start, end }) => text.slice(start, end))
    .join();

/** Whether two texts come out the same. That is unknown unless both have the same placeholders, or none. */
export function sameText(a: string | undefined, b: string | undefined): boolean | undefined {
  if (a === undefined || b === undefined) return undefined;
  if (a === b) return true;
  return (a.includes("{") || b.includes("{")) && placeholdersIn(a) !== placeholdersIn(b) ? undefined : false;
}
