import type { Rule } from "../../rule";

export const kopsHistoryRules: Rule[] = [];
