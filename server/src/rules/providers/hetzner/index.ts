import type { Rule } from "../../api";
import { repeatedHost } from "./repeated-host";

export const hetznerRules: readonly Rule[] = [repeatedHost];
