import type { Rule } from "../../rule";
import { deprecatedField, ignoredField, rejectedField, removedField, unsupportedValue } from "./field-rules";
import { releaseChange } from "./release-change";

export const kopsHistoryRules: Rule[] = [
  rejectedField,
  removedField,
  unsupportedValue,
  ignoredField,
  deprecatedField,
  releaseChange,
];
