import type { Rule } from "../../rule";

export const kopsHazardRules: Rule[] = [];
