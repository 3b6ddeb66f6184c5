import type { Rule } from "../api";
import { expansionRules } from "../expansion";
import { invalidDefault } from "./invalid-default";
import { misleadingSubstitution } from "./misleading-substitution";
import { misplacedInBranch } from "./misplaced-in-branch";
import { refusedSubstitution } from "./refused-substitution";
import { unbalancedBlock } from "./unbalanced-block";
import { unevenDefault } from "./uneven-default";

export const templateRules: Rule[] = [
  refusedSubstitution,
  invalidDefault,
  misleadingSubstitution,
  unevenDefault,
  unbalancedBlock,
  misplacedInBranch,
  ...expansionRules,
];
