import type { Rule } from "../../rule";

export const clusterApiHazardRules: Rule[] = [];
