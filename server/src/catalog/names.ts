import { memoize } from "../base/memoize";
import { own, table } from "./data";
import { dialectOf } from "./dialects";
import { addressesOf } from "./places";

/** Something with a name of its own inside an object, such as a subnet. */
interface NamedPart {
  definedAt: string;
  syntax: "word" | "variable";
  /** Where this field is set, something outside the manifests may use the name too. */
  hiddenUsers?: string;
}

/** A field that names something. References with a `kind` beside the name need no row. */
interface Use {
  /** As `Type.path`, with `*` for every kind. */
  field: string;
  /** The key within that field, where it is a map of labels. */
  key?: string;
  /** A part or a kind. */
  names: string;
  /** The name starts a dotted path, or stands in a Go template. By default it is the whole value. */
  form?: "path" | "template";
}

interface Names {
  parts: Record<string, NamedPart>;
  uses: Use[];
  /** The fields that sum up a part or a kind, with `*` for the other kinds. */
  summaries: Record<string, string[]>;
}

/** A use or a definition, as it stands in one kind. */
export interface NameField extends Omit<Use, "field"> {
  pattern: string;
  isDefinition: boolean;
}

type Family = { group: string };

const projectOf = (family: Family): string => dialectOf(family).id;

const namesIn = (project: string): Names => table<Record<string, Names>>("names")[project] as Names;

const fieldsOf = memoize((project: string) => {
  const { parts, uses } = namesIn(project);
  const rows = [
    ...Object.entries(parts).map(([names, { definedAt }]) => ({ field: definedAt, names, isDefinition: true })),
    ...uses.map((use) => ({ ...use, isDefinition: false })),
  ];
  return rows.flatMap(({ field, ...row }) => addressesOf(project, field).map((address) => ({ ...row, ...address })));
});

export const nameFieldsOf = (object: Family & { kind: string }): NameField[] =>
  fieldsOf(projectOf(object)).filter(({ kind }) => kind === object.kind || kind === "*");

export const partNamed = (family: Family, sort: string): NamedPart | undefined =>
  own(namesIn(projectOf(family)).parts, sort);

export function summaryFieldsOf(family: Family, sort: string): string[] {
  const { summaries } = namesIn(projectOf(family));
  return own(summaries, sort) ?? summaries["*"] ?? [];
}

/** Whether a name in a patch's selector, which may start or end with `*`, takes in a worker class. */
export function selectsClass(selector: string, name: string): boolean {
  if (selector.startsWith("*")) return name.endsWith(selector.slice(1));
  return selector.endsWith("*") ? name.startsWith(selector.slice(0, -1)) : name === selector;
}
