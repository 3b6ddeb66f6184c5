import type { Rule } from "../api";
import { celRule } from "./cel-rule";
import { duplicateItem } from "./duplicate-item";
import { invalidHeader } from "./invalid-header";
import { invalidValue } from "./invalid-value";
import { missingField } from "./missing-field";
import { newerVersion } from "./newer-version";
import { unknownKey } from "./unknown-key";
import { unknownKind } from "./unknown-kind";
import { unservedVersion } from "./unserved-version";
import { wrongType } from "./wrong-type";

export const schemaRules: Rule[] = [
  invalidHeader,
  unknownKind,
  unservedVersion,
  unknownKey,
  wrongType,
  invalidValue,
  missingField,
  duplicateItem,
  celRule,
  newerVersion,
];
