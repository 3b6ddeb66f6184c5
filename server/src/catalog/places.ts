import { memoize } from "../base/memoize";
import { optionalTable, own } from "./data";

/**
 * Tables name a field as `Type.path`, where the type is a kind or a name from `schemas/places/`.
 * That lets `kubelet` and `masterKubelet` share one line. `Kind(Template)` is a kind and the object inside its template.
 */
export interface FieldAddress {
  kind: string;
  /** From the object's root, with `[]` and `*` as wildcards. */
  pattern: string;
}

const placesOf = memoize((project: string) => optionalTable<Record<string, string[]>>(`places/${project}`) ?? {});

const joined = (head: string, tail: string): string => (head && tail ? `${head}.${tail}` : head || tail);

function twinsNamedBy(type: string): string[] | undefined {
  const kind = /^(\w+)\(Template\)$/.exec(type)?.[1];
  return kind ? [kind, `${kind}Template.spec.template`] : undefined;
}

const addressesIn = memoize((project: string) =>
  memoize((field: string): FieldAddress[] => {
    const [type = "", ...rest] = field.split(".");
    const places = own(placesOf(project), type) ?? twinsNamedBy(type);
    if (!places) return [{ kind: type, pattern: rest.join(".") }];
    return places
      .flatMap((place) => addressesOf(project, place))
      .map(({ kind, pattern }) => ({ kind, pattern: joined(pattern, rest.join(".")) }));
  }),
);

/** Everywhere that `Type.path` stands in the kinds of a project. */
export const addressesOf = (project: string, field: string): FieldAddress[] => addressesIn(project)(field);

const typesByAddress = memoize((project: string) => {
  const types = new Map<string, string[]>();
  for (const type of Object.keys(placesOf(project))) {
    for (const { kind, pattern } of addressesOf(project, type)) {
      types.set(`${kind}.${pattern}`, [...(types.get(`${kind}.${pattern}`) ?? []), type]);
    }
  }
  return types;
});

export function typesAt(project: string, { kind, pattern }: FieldAddress): string[] {
  return typesByAddress(project).get(`${kind}.${pattern}`) ?? [];
}

export type FieldName = [type: string, path: string];

/** The names under which a table may hold a field, the most specific first. */
export function namesOf(project: string, { kind, pattern }: FieldAddress): FieldName[] {
  const steps = pattern.split(".");
  const nested = steps.slice(1).flatMap((_, index) => {
    const types = typesAt(project, { kind, pattern: steps.slice(0, index + 1).join(".") });
    return types.map((type): FieldName => [type, steps.slice(index + 1).join(".")]);
  });
  return [[kind, pattern], ...nested];
}

/** A table of the form `{ Type: { path: entry } }`. */
export type FieldTable<T> = Record<string, Record<string, T>>;

export function lookUp<T>(entries: FieldTable<T> | undefined, names: FieldName[]): T | undefined {
  for (const [type, path] of names) {
    const entry = own(own(entries, type), path);
    if (entry !== undefined) return entry;
  }
  return undefined;
}
