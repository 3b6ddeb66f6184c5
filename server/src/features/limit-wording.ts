import { counted } from "../base/wording";
import { own } from "../catalog/data";
import { patternInWords } from "../catalog/patterns";
import type { Facts } from "../catalog/shape";
import { code } from "./markdown";

const WORDING: Record<string, (limit: number) => string> = {
  minimum: (limit) => `at least ${limit}`,
  maximum: (limit) => `at most ${limit}`,
  exclusiveMinimum: (limit) => `above ${limit}`,
  exclusiveMaximum: (limit) => `below ${limit}`,
  maxLength: (limit) => `at most ${counted(limit, "character")}`,
  maxItems: (limit) => `at most ${counted(limit, "item")}`,
};

/** A longer regular expression is of no help at a glance. */
const LONGEST_SHOWN = 30;

function describePattern(pattern: string): string[] {
  const words = patternInWords(pattern);
  return words ? [words] : pattern.length <= LONGEST_SHOWN ? [`matching ${code(pattern)}`] : [];
}

/** What a schema demands of a value, as phrases in Markdown. */
export const describeLimits = ({ limits = {} }: Facts): string[] => [
  ...(typeof limits.pattern === "string" ? describePattern(limits.pattern) : []),
  ...Object.entries(limits).flatMap(([keyword, limit]) => own(WORDING, keyword)?.(Number(limit)) ?? []),
];
