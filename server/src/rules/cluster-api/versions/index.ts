import type { Rule } from "../../rule";

export const clusterApiVersionRules: Rule[] = [];
