import type { Range } from "../base/minors";
import type { Condition, Expectation, Tests } from "./conditions";
import { optionalTable, tablesUnder } from "./data";
import type { Example } from "./examples";

type Severity = "error" | "warning" | "info";

/** What an edit may do to a field of an object that exists. */
export type UpdateLimit = "immutable" | "set-once" | "not-removed" | "not-toggled" | "grow-only";

/** What a table can state once for all of its rows. */
interface Shared {
  /** Each is a version, a group, or `GROUP/VERSION`. */
  apiVersions?: string[];
  /** The upstream file that makes the check. */
  source?: string;
  /** What happens to the cluster. It opens the message. */
  outcome?: string;
}

/** One check. Its range is that of the releases that make it. `docs/checks.md` is the reference. */
export interface Row extends Range, Tests, Shared {
  name: string;
  /** `Type.path`, with `[]` and `*` as wildcards. */
  at: string | string[];
  kubernetes?: Range;
  on?: "create" | "update";
  /** The check is made only for this value. By default: whenever the field is set. `""` is a written empty string. */
  is?: Expectation;
  when?: Condition;

  required?: true;
  refused?: true;
  /** Also expresses "excludes", as `{ "./other": null }`, and "only on this cloud", as `{ "$cloud": "aws" }`. */
  needs?: Condition;
  /** Paths inside the value, of which so many may be set. */
  exactlyOne?: string[];
  atMostOne?: string[];
  atLeastOne?: string[];
  /** The format of the value's own key, for a path that ends in `*`. */
  keyFormat?: string;
  /** No two items of the innermost list have the same value here, or at these paths inside it. */
  unique?: true | string[];

  update?: UpdateLimit;
  /** Paths inside the value that `update` leaves free. */
  except?: string[];
  /** The key that pairs list items with those of the baseline. By default their position does. */
  pairBy?: string;

  severity?: Severity;
  /** Replaces the generated message, after the field's name. */
  says?: string;
  /** Replaces the whole message, outcome included. */
  message?: string;
  /** A sentence to follow it. */
  why?: string;
  example: Example;
}

/** A file under `schemas/checks/`. Its path is the id of its rule. */
export interface CheckTable extends Shared {
  /** Only where the table is a rule by itself, with no code. */
  rule?: { severity: Severity; summary: string; why: string; link: string };
  /** What a webhook fills in before it validates, by `Type.path`. */
  defaults?: Record<string, string | number | boolean>;
  rows: Row[];
}

export const checkTableOf = (ruleId: string): CheckTable | undefined => optionalTable(`checks/${ruleId}`);

/** The ids of the rules that have a table. No table is read for this. */
export const tabledRuleIds = (): string[] => tablesUnder("checks");

/**
 * The ids to validate `id` against: those that code declares and, if `id` names a row, the rows of its rule. Only that
 * rule's table is read.
 */
export function idsLike(id: string, declared: readonly string[]): readonly string[] {
  const ruleId = id.split("/", 2).join("/");
  const rows = ruleId !== id && declared.includes(ruleId) ? checkTableOf(ruleId)?.rows : undefined;
  return rows ? [...declared, ...rows.map(({ name }) => `${ruleId}/${name}`)] : declared;
}

export const projectOfRule = (ruleId: string): string => ruleId.slice(0, ruleId.indexOf("/"));

/** A table's rows, each with what the table states for all of them. */
export const rowsIn = ({ rows, apiVersions, source, outcome }: CheckTable): Row[] =>
  rows.map((row) => ({ apiVersions, source, outcome, ...row }));

export const fieldsOf = ({ at }: Pick<Row, "at">): string[] => [at].flat();

export function servesApiVersion({ apiVersions }: Shared, apiVersion: string): boolean {
  return apiVersions?.some((named) => named === apiVersion || apiVersion.split("/").includes(named)) ?? true;
}
