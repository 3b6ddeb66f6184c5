import type { Rule } from "../api";
import { failed } from "./failed";
import { notChecked } from "./not-checked";

export const expansionRules: Rule[] = [failed, notChecked];
