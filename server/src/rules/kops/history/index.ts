import type { Rule } from "../../api";
import { apiVersion } from "./api-version";
import { deprecatedField, ignoredField, rejectedField, removedField, unsupportedValue } from "./field-rules";
import { releaseChange } from "./release-change";

export const kopsHistoryRules: Rule[] = [
  apiVersion,
  rejectedField,
  removedField,
  unsupportedValue,
  ignoredField,
  deprecatedField,
  releaseChange,
];
