import type { Range } from "../base/minors";
import { fieldsOf } from "../catalog/checks";
import type { Example } from "../catalog/examples";
import { rowsOf } from "../rules/constraints/described-rows";
import type { RuleInfo } from "../rules/engine/rule";

/** One mistake of a broad rule: a row of its table, or an entry of its `checks`. */
export interface NamedCheck extends Range {
  id: string;
  example: Example;
  fields?: string[];
  source?: string;
}

/** This reads the rule's table, if it has one. */
export const namedChecksOf = ({ id, checks = {} }: RuleInfo): NamedCheck[] => [
  ...rowsOf(id).map(({ name, example, source, since, until, at }) => ({
    id: `${id}/${name}`,
    example,
    fields: fieldsOf({ at }),
    source,
    since,
    until,
  })),
  ...Object.entries(checks).map(([name, example]) => ({ id: `${id}/${name}`, example })),
];
