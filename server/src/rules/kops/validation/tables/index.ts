import type { ObjectRule } from "../../../api";
import { checkTable, type Vocabulary } from "../../../constraints/constraint-rule";
import { facts } from "./facts";
import { formats } from "./formats";

export const vocabulary: Vocabulary = { project: "kops", facts, formats };

type Check = ObjectRule["check"];

/** A rule's check: the rows of `schemas/kops/constraints/NAME.json`, then whatever needs code. */
export function constraints(name: string, ...coded: Check[]): Check {
  const checks = [checkTable(`kops/constraints/${name}`, vocabulary), ...coded];
  return (manifest, context) => {
    for (const check of checks) check(manifest, context);
  };
}
