import { memoize, memoizeOn } from "../base/memoize";
import { atLeast, type Minor, type Range, within } from "../base/minors";
import { own } from "./data";

export type ShapeType =
  | "string"
  | "integer"
  | "number"
  | "boolean"
  | "int-or-string"
  | "quantity"
  | "duration"
  | "object"
  | "map"
  | "list"
  | "any";

/** What one release says about one value, its children aside. */
export interface Facts {
  type: ShapeType;
  format?: string;
  required?: boolean;
  enum?: unknown[];
  default?: unknown;
  /** JSON Schema keywords that bound the value: `minimum`, `pattern`, `maxItems` and so on. */
  limits?: Record<string, unknown>;
  /** The fields that identify an item of this list. Empty where the whole item does. */
  keys?: string[];
  /** Keys beyond `fields` are kept rather than refused or dropped. */
  open?: boolean;
}

export interface CelRule {
  rule: string;
  message?: string;
  fieldPath?: string;
}

/** A value's schema over all releases. Its own facts are those of the newest release that has it. */
export interface Shape extends Facts, Range {
  /** Oldest first, where earlier releases differ. */
  earlier?: Array<Facts & { until: Minor }>;
  fields?: Record<string, Shape>;
  /** The items of a list, or the values of a map. */
  items?: Shape;
  /** Only from schemas that the user supplies. */
  description?: string;
  rules?: CelRule[];
}

export function factsAt(shape: Shape, release: Minor): Facts {
  return shape.earlier?.find(({ until }) => atLeast(until, release)) ?? shape;
}

/** The shape of a child in any release. */
export function childShape(shape: Shape | undefined, step: string | number): Shape | undefined {
  if (typeof step === "number") return shape?.type === "list" ? shape.items : undefined;
  return shape?.type === "map" ? shape.items : own(shape?.fields, step);
}

export function shapeAt(root: Shape | undefined, path: ReadonlyArray<string | number>): Shape | undefined {
  return path.reduce(childShape, root);
}

const fieldsByRelease = memoizeOn((fields: Record<string, Shape>) =>
  memoize((release: Minor) => Object.entries(fields).filter(([, field]) => within(release, field))),
);

export const fieldsAt = (shape: Shape | undefined, release: Minor): ReadonlyArray<[string, Shape]> =>
  shape?.fields ? fieldsByRelease(shape.fields)(release) : [];

/** A path with `[]` for list indexes and `*` for map keys: the form in which tables name fields. */
export function patternOf(root: Shape | undefined, path: ReadonlyArray<string | number>): string {
  let shape = root;
  let pattern = "";
  for (const step of path) {
    if (typeof step === "number") pattern += "[]";
    else pattern += `${pattern && "."}${shape?.type === "map" ? "*" : step}`;
    shape = childShape(shape, step);
  }
  return pattern;
}
