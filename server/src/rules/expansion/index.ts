import type { Rule } from "../api";
import { exponent, noValue, undefinedVariable } from "./class-templates";
import { failed } from "./failed";
import { misspeltKey } from "./misspelt-key";
import { misspeltVariable } from "./misspelt-variable";
import { notChecked } from "./not-checked";
import { kopsClusterRemoved, objectRemoved } from "./removed";
import { unmatchedPatch } from "./unmatched-patch";

export const expansionRules: Rule[] = [
  failed,
  notChecked,
  misspeltKey,
  misspeltVariable,
  unmatchedPatch,
  undefinedVariable,
  noValue,
  exponent,
  objectRemoved,
  kopsClusterRemoved,
];
