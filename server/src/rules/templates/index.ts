import type { Rule } from "../api";
import { expansionRules } from "../expansion";
import { invalidDefault } from "./invalid-default";
import { misleadingSubstitution } from "./misleading-substitution";
import { refusedSubstitution } from "./refused-substitution";
import { unevenDefault } from "./uneven-default";

export const templateRules: Rule[] = [
  refusedSubstitution,
  invalidDefault,
  misleadingSubstitution,
  unevenDefault,
  ...expansionRules,
];
