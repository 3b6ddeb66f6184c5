import type { Rule } from "../../rule";

export const kopsValidationRules: Rule[] = [];
