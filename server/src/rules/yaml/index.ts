import type { Rule } from "../rule";
import { badDirective } from "./bad-directive";
import { duplicateKey } from "./duplicate-key";
import { syntax } from "./syntax";

export const yamlRules: Rule[] = [syntax, duplicateKey, badDirective];
