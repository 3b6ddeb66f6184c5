import type { Rule } from "../api";
import { badDirective } from "./bad-directive";
import { duplicateKey } from "./duplicate-key";
import { limit } from "./limit";
import { oldAcknowledgement } from "./old-acknowledgement";
import { syntax } from "./syntax";

export const yamlRules: Rule[] = [syntax, limit, duplicateKey, badDirective, oldAcknowledgement];
