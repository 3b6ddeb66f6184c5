import type { Rule } from "../api";
import { exponent, noValue, undefinedVariable } from "./class-templates";
import { failed } from "./failed";
import { misspeltVariable } from "./misspelt-variable";
import { notChecked } from "./not-checked";
import { unmatchedPatch } from "./unmatched-patch";

export const expansionRules: Rule[] = [
  failed,
  notChecked,
  misspeltVariable,
  unmatchedPatch,
  undefinedVariable,
  noValue,
  exponent,
];
