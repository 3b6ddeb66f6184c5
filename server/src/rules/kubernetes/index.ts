import type { Rule } from "../rule";

export const kubernetesRules: Rule[] = [];
