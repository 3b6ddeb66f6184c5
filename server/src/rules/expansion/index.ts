import type { Rule } from "../api";
import { exponent, noValue, undefinedVariable } from "./class-templates";
import { failed } from "./failed";
import { notChecked } from "./not-checked";

export const expansionRules: Rule[] = [failed, notChecked, undefinedVariable, noValue, exponent];
