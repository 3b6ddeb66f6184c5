import type { Rule } from "../../api";
import { stalled } from "./stalled";

export const gcpRules: readonly Rule[] = [stalled];
