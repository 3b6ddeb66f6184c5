// The condition language of every table. `docs/checks.md` is its reference.

type Plain = string | number | boolean;

/** A field as seen from a row's value, such as `./class`, `spec.channel` or `$cloud`. */
export type Subject = string;

/** What can be asked of one value. A row demands these of its field, and a condition asks them of its subject. */
export interface Tests {
  oneOf?: Plain[];
  /** A number, a duration or a version. */
  min?: number | string;
  max?: number | string;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  format?: string;
  pattern?: string;
  /** The pattern in words. Completes "must be ...". */
  expected?: string;
  ignoreCase?: true;

  equals?: Subject;
  differsFrom?: Subject;
  atLeast?: Subject;
  atMost?: Subject;
  above?: Subject;
  below?: Subject;
  inside?: Subject;
  outside?: Subject;
}

/** A value, one of several, the opposite, or tests. `null` stands for unset, so `{ "not": null }` means set. */
export type Expectation = Plain | null | Array<Plain | null> | { not: Expectation } | { changed: boolean } | Tests;

/** All of its entries hold. Beside subjects, `anyOf` takes a list of conditions and `not` takes one. */
export interface Condition {
  [subject: Subject]: Expectation | Condition | Condition[];
}
