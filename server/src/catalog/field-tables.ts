import { memoize, memoizeOn } from "../base/memoize";
import { type Minor, type Range, within } from "../base/minors";
import type { Condition } from "./conditions";
import { optionalTable, own, table } from "./data";
import type { KindSchema } from "./kinds";
import { type FieldAddress, type FieldName, type FieldTable, lookUp, namesOf } from "./places";
import { patternOf, shapeAt } from "./shape";
import { respellingsOf, translate } from "./spellings";

type Steps = ReadonlyArray<string | number>;

interface FieldDoc {
  doc: string;
  default?: string;
  /** What the allowed values mean. */
  values?: Record<string, string>;
}

/** Values that a kOps field takes; its CRDs do not say. */
interface AllowedValues {
  values: Array<string | number | ({ value: string } & Range)>;
  /** The first release that refuses other values. */
  since?: string;
  /** `unchecked`: kOps lets other values through, to no effect. `open`: these are only the usual ones. */
  list?: "unchecked" | "open";
  /** kOps tells an empty string from none here, and refuses it. */
  refusesEmpty?: true;
  /** Other values are refused only then. */
  when?: Condition;
}

/** The addresses under which tables may know a field: in the usual API version first, then as written. */
function addressesAt(schema: KindSchema, written: string): FieldAddress[] {
  const rows = respellingsOf(schema);
  const steps = written.replaceAll("[]", ".[]").split(".");
  const indexed = steps.map((step) => (step === "[]" ? 0 : step));
  const usual = rows && patternOf(undefined, translate(indexed, rows, "usual").path);
  return [...new Set([usual ?? written, written])].map((pattern) => ({ kind: schema.kind, pattern }));
}

const namesAtPattern = (schema: KindSchema, pattern: string): FieldName[] =>
  addressesAt(schema, pattern).flatMap((address) => namesOf(schema.project.id, address));

const knownNamesIn = memoizeOn((schema: KindSchema) => memoize((pattern: string) => namesAtPattern(schema, pattern)));

/** Results are cached only for fields that the schema has, since users can type any number of others. */
function namesAt(schema: KindSchema, path: Steps): FieldName[] {
  const pattern = patternOf(schema.shape, path);
  return shapeAt(schema.shape, path) ? knownNamesIn(schema)(pattern) : namesAtPattern(schema, pattern);
}

/** Each `Type.path` under which a table may list a field. */
export const tableNamesAt = (schema: KindSchema, path: Steps): string[] =>
  namesAt(schema, path).map((name) => name.join("."));

export const entryAt = <T>(entries: FieldTable<T> | undefined, schema: KindSchema, path: Steps): T | undefined =>
  lookUp(entries, namesAt(schema, path));

export function docAt(schema: KindSchema, path: Steps): FieldDoc | undefined {
  const entry =
    entryAt(optionalTable<FieldTable<string | FieldDoc>>(`docs/${schema.project.id}`), schema, path) ??
    own(table<Record<string, string>>("kubernetes/object-docs"), patternOf(schema.shape, path));
  return typeof entry === "string" ? { doc: entry } : entry;
}

export const kopsValues = (): FieldTable<AllowedValues> => table("kops/values");

export const allowedValuesAt = (schema: KindSchema, path: Steps): AllowedValues | undefined =>
  schema.project.id === "kops" ? entryAt(kopsValues(), schema, path) : undefined;

export const rangedValues = ({ values }: AllowedValues): Array<{ value: string | number } & Range> =>
  values.map((value) => (typeof value === "object" ? value : { value }));

const valuesByRelease = memoizeOn((allowed: AllowedValues) =>
  memoize((release: Minor) => rangedValues(allowed).flatMap((entry) => (within(release, entry) ? entry.value : []))),
);

export const valuesIn = (allowed: AllowedValues, release: Minor): Array<string | number> =>
  valuesByRelease(allowed)(release);

/** Upstream's page for the nearest documented part of a path. */
export function upstreamLinkAt(schema: KindSchema, path: Steps): string {
  const links = own(optionalTable<FieldTable<string>>(`${schema.project.id}/doc-links`), schema.kind);
  const steps = (addressesAt(schema, patternOf(schema.shape, path))[0]?.pattern ?? "").split(".");
  const starts = steps.map((_, index) => steps.slice(0, steps.length - index).join("."));
  const found = starts.flatMap((start) => [start, start.replace(/\[\]$/, "")]).map((start) => own(links, start));
  return found.find(Boolean) ?? schema.project.docs;
}
