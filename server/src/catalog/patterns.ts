import { own, table } from "./data";

/** What a schema's regular expression allows, to follow "must be". */
export const patternInWords = (pattern: string): string | undefined =>
  own(table<Record<string, string>>("patterns"), pattern);
