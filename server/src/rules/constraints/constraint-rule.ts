import {
  addressesOf,
  asUnsafe,
  type Context,
  type Fix,
  type Format,
  type Manifest,
  manualFix,
  own,
  type Path,
  placedRows,
  quote,
  type Range,
  remove,
  type Severity,
  set,
  table,
  unsafeFix,
  type Value,
  within,
} from "../api";
import {
  type Condition,
  certainlyHolds,
  type DerivedFacts,
  describeExpectation,
  type Expectation,
  holdsFor,
  meets,
  observe,
  type Scope,
  subjectValue,
} from "./conditions";
import { boundsFault, type Fault, formatFault, keyFault, notAllowed, repeats } from "./value-checks";

/** One line of a constraint table. Its range is that of the releases that make the check. */
export interface Constraint extends Range {
  /** `Type.path`, with `[]` and `*` as wildcards. */
  at: string | string[];
  kubernetes?: Range;
  /** The check is made only for this value. By default: whenever the field is set. `""` is a written empty string. */
  is?: Expectation;
  when?: Condition;

  required?: true;
  refused?: true;
  /** Also expresses "excludes", as `{ "./other": null }`, and "only on this cloud", as `{ "$cloud": "aws" }`. */
  needs?: Condition;
  oneOf?: Array<string | number>;
  min?: number;
  max?: number;
  maxLength?: number;
  format?: string;
  /** The format of the value's own key, for a path that ends in `*`. */
  keyFormat?: string;
  /** No two items of the innermost list have the same value here. */
  unique?: true;

  severity?: Severity;
  /** Replaces the generated message, after the field's name. */
  says?: string;
  /** A sentence to follow it. */
  why?: string;
}

/** What the tables of one project may refer to. */
export interface Vocabulary {
  project: string;
  facts: DerivedFacts;
  formats?: Record<string, Format>;
}

const subjectOf = (value: Value, { is }: Constraint): string =>
  is !== undefined && value.scalar !== undefined ? `${value.name}: ${quote(value.scalar)}` : value.name;

/** Go reads a null list item as an empty string. */
const textOf = (value: Value): string | undefined =>
  typeof value.key === "number" && value.isWritten && value.isAbsent ? "" : value.string;

const expectationOf = ({ is, required }: Constraint): Expectation =>
  is === undefined ? (required ? null : { not: null }) : is;

const removal = (value: Value): Fix[] => (value.isWritten ? [manualFix(`Remove ${value.name}`, remove(value))] : []);

function unmetNeed(row: Constraint, scope: Scope): Fault | undefined {
  const [subject, wanted] =
    Object.entries(row.needs ?? {}).find(([subject, wanted]) => holdsFor(subject, wanted, scope) === false) ?? [];
  if (subject === undefined || wanted === undefined) return undefined;
  const other = subjectValue(subject, scope);
  const name = subject.startsWith("./") ? other?.name : (other?.fullName ?? `the ${subject.slice(1)}`);
  const settable = other && wanted !== null && typeof wanted !== "object";
  return {
    message: `${subjectOf(scope.value, row)} needs ${name} to be ${describeExpectation(wanted)}.`,
    fixes: [
      ...(settable ? [unsafeFix(`Set ${other.fullName} to ${quote(wanted)}`, set(other, wanted))] : []),
      ...removal(scope.value),
    ],
  };
}

function faultOf(row: Constraint, scope: Scope, { formats }: Vocabulary): Fault | undefined {
  const { value } = scope;
  const { scalar, string } = value;
  if (row.required) return { message: `${value.name} is required.` };
  if (row.refused) return { message: `${subjectOf(value, row)} is refused.`, fixes: removal(value) };
  if (row.keyFormat) return keyFault(value, own(formats, row.keyFormat) ?? row.keyFormat);
  if (row.oneOf && scalar !== undefined && !meets(scalar, row.oneOf)) return notAllowed(value, row.oneOf);
  if (row.maxLength && string && string.length > row.maxLength) {
    return { message: `${value.name} may have at most ${row.maxLength} characters.` };
  }
  const wrongForm = row.format ? formatFault(value, own(formats, row.format) ?? row.format, textOf(value)) : undefined;
  return wrongForm ?? boundsFault(value, row.min, row.max) ?? unmetNeed(row, scope);
}

const listAround = (value: Value): Value | undefined =>
  typeof value.key === "number" ? value.parent : value.parent && listAround(value.parent);

function repeatedIn(values: Value[]): Set<Value> {
  const identityOf = (value: Value): unknown => value.text && `${listAround(value)?.fullName} ${value.text}`;
  return new Set(repeats(values, identityOf).map(({ repeat }) => repeat));
}

/** `settled` holds the scalars that an earlier row has refused: the first row that fails speaks. */
function checkRow(
  row: Constraint,
  values: Value[],
  context: Context,
  vocabulary: Vocabulary,
  settled: Set<string>,
): void {
  const repeated = row.unique && repeatedIn(values);
  const expected = expectationOf(row);
  for (const value of values) {
    // An empty list item is a value, where an empty field is none.
    const keepsEmpty = typeof value.key === "number" || row.is === "";
    const observed = keepsEmpty && textOf(value) === "" ? "" : observe(value);
    // What is required is required of a parent that is there; the spec always should be.
    const lacksParent = row.required && !value.parent?.isSet && value.path.length > 2;
    if (!(row.keyFormat || meets(observed, expected)) || lacksParent) continue;
    const scope = { value, context, facts: vocabulary.facts };
    if (!certainlyHolds(row.when, scope)) continue;
    const fault = repeated?.has(value)
      ? { message: `${quote(value.text)} is listed twice.` }
      : faultOf(row, scope, vocabulary);
    if (!fault || settled.has(value.fullName)) continue;
    const message = row.says ? `${subjectOf(value, row)} ${row.says}` : fault.message;
    const { since, until, severity, why } = row;
    if (value.node?.kind === "scalar" && !severity && within(context.target.release, row)) settled.add(value.fullName);
    context.report({
      ...fault,
      // What a release accepts may be in use as it is.
      fixes:
        severity || !context.target.releases.every((release) => within(release, row))
          ? asUnsafe(fault.fixes)
          : fault.fixes,
      at: value,
      on: row.keyFormat ? "key" : undefined,
      message: why ? `${message} ${why}` : message,
      severity,
      releases: { since, until },
    });
  }
}

interface PlacedRow {
  row: Constraint;
  pattern: string;
  firesOnAbsence: boolean;
}

/** A row about an unset field is checked without it; one that requires the field needs its parent. */
function neededBy({ row, firesOnAbsence }: PlacedRow, path: Path): Path {
  if (!firesOnAbsence) return path;
  return row.required && path.length > 2 ? path.slice(0, -1) : [];
}

type Check = (manifest: Manifest, context: Context) => void;

/** A rule's check, from constraints that are read on first use. */
export function checkRows(rows: () => Constraint[], vocabulary: Vocabulary): Check {
  const rowsIn = placedRows(
    (kind) =>
      rows().flatMap((row) =>
        [row.at]
          .flat()
          .flatMap((field) => addressesOf(vocabulary.project, field))
          .filter((address) => address.kind === kind)
          .map(
            ({ pattern }): PlacedRow => ({ row, pattern, firesOnAbsence: meets(null, expectationOf(row)) === true }),
          ),
      ),
    neededBy,
  );
  return (manifest, context) => {
    const { kubernetes } = context.target;
    const settled = new Set<string>();
    for (const { row, pattern, firesOnAbsence } of rowsIn(manifest)) {
      if (row.kubernetes && !(kubernetes && within(kubernetes, row.kubernetes))) continue;
      const places = manifest.root.each(pattern);
      const values = firesOnAbsence ? places : places.filter(({ isWritten }) => isWritten);
      checkRow(row, values, context, vocabulary, settled);
    }
  };
}

/** A rule's check, from a table of constraints under `schemas/`. */
export const checkTable = (name: string, vocabulary: Vocabulary): Check =>
  checkRows(() => table<Constraint[]>(name), vocabulary);
