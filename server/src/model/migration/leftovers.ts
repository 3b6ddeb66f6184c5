import { parseDuration } from "../../base/durations";
import { drop, type Edit, move, set } from "../../syntax/edits/edit";
import { formatPath, type Path, samePath, startsWith } from "../../syntax/path";
import type { Value } from "../../syntax/value";
import { conversion, endsIn, type FieldMove, filledIn, movesOf, patternOfPath } from "./moves";
import { type Note, todo } from "./note";
import { ITEMS, transformed } from "./transforms";

/** A field that is written as v1beta1 has it. */
export interface Leftover {
  at: Value;
  row: FieldMove;
  /** Its place in v1beta2, if it has one. */
  to?: Path;
  /** The edits that migrate it and the fields under it. Undefined where it cannot be migrated. */
  edits: Edit[] | undefined;
  /** The leftovers under it. */
  inner: Leftover[];
}

/** What to search: a whole object, or the value of a patch, which stands for one part of an object. */
interface Search {
  kind: string;
  /** The value that stands for a path of the object. Undefined outside the part. */
  valueAt: (path: Path) => Value | undefined;
  note: (note: Note) => void;
}

export const allIn = (leftovers: Leftover[]): Leftover[] => leftovers.flatMap((own) => [own, ...allIn(own.inner)]);

export const editsOf = (leftovers: Leftover[]): Edit[] | undefined =>
  leftovers.every(({ edits }) => edits) ? leftovers.flatMap(({ edits }) => edits ?? []) : undefined;

export const adviceOn = ({ from }: FieldMove): string =>
  Object.entries(conversion().removed).find(([end]) => endsIn(from, end))?.[1] ?? "";

/** Whether dropping it loses nothing: it is empty, or says what v1beta2 takes for granted. */
export function isRedundant(value: Value): boolean {
  if (value.key === "namespace") return value.text === value.root.child("metadata", "namespace").text;
  const isEmpty = value.isAbsent || ['""', "{}", "false"].includes(JSON.stringify(value.data));
  return isEmpty || value.key === "apiVersion" || value.key === "kind";
}

function removal(at: Value, row: FieldMove, target: Value, { note }: Search): Leftover {
  const message = `Dropped ${at.fullName}, which v1beta2 does not have. ${adviceOn(row)}`.trim();
  note({ at, level: isRedundant(at) ? "tidied" : "dropped", message });
  return { at, row, edits: [drop(target)], inner: [] };
}

const mustGive = (at: Value, what: string, to: Path): Note =>
  todo(at, `The template must now give ${what} for ${formatPath(to)}.`);

function isInNewForm(value: Value, { transform }: FieldMove): boolean {
  if (transform === "duration-to-seconds") return parseDuration(value.string) === undefined;
  return transform !== "map-to-name-value-list" || value.node?.kind !== "map";
}

function relocation(at: Value, row: FieldMove, path: Path, to: Path, search: Search): Leftover {
  const [target, destination] = [search.valueAt(path), search.valueAt(to)];
  const second = row.alsoTo === undefined ? undefined : search.valueAt(filledIn(row.alsoTo, path));
  const stays = samePath(path, to);
  const blocked = { at, row, to, edits: undefined, inner: [] };
  if (!target || !destination || (row.alsoTo && !second && !stays)) return blocked;
  // If its parent has not moved yet, the new field may already be written next to the old one.
  const isBeside = startsWith(to, path.slice(0, -1)) && at.parent?.child(...to.slice(path.length - 1)).isWritten;
  if (!stays && (destination.isWritten || isBeside)) {
    // The old and the new field are both written. That can be mended only where the old one is a reference's version,
    // which is dropped, or a parent, whose children move.
    if (row.transform === "version-to-group") return { ...removal(at, row, target, search), to };
    if (row.transform === "container" && isRedundant(at)) return { ...removal(at, row, target, search), to };
    const inner = row.transform === "container" ? leftoversUnder(at, path, search) : [];
    return inner.length > 0 ? { ...blocked, inner, edits: editsOf(inner) } : blocked;
  }
  const change = transformed(row, at, target);
  if (!change) return blocked;
  if (change.mustGive) search.note(mustGive(at, change.mustGive, to));
  if (row.transform === "duration-to-seconds" && at.string && parseDuration(at.string) !== change.data) {
    search.note({ at, level: "dropped", message: `${at.fullName} is cut to whole seconds that fit in 32 bits.` });
  }
  const copy = second && !stays && !second.isWritten && change.data !== undefined ? [set(second, change.data)] : [];
  const inner = leftoversUnder(at, to, search);
  const innerEdits = editsOf(inner);
  const edits = innerEdits && [...change.edits, ...(stays ? [] : [move(target, destination)]), ...copy, ...innerEdits];
  return { at, row, to, edits, inner };
}

function leftoversUnder(value: Value, path: Path, search: Search): Leftover[] {
  if (!movesOf(search.kind).parents.has(patternOfPath(path))) return [];
  if (value.isUnknown || (value.node?.kind !== "scalar" && value.node?.open)) {
    search.note(todo(value, `A template writes some of ${value.fullName}. Migrate what it gives there by hand.`));
  }
  return value.children.flatMap((child) => leftoversAt(child, [...path, child.key], search));
}

/** The outermost leftovers at or under a value. `path` is where it stands once the fields above it have moved. */
export function leftoversAt(value: Value, path: Path, search: Search): Leftover[] {
  const row = movesOf(search.kind).byPlace.get(patternOfPath(path));
  const target = search.valueAt(path);
  if (!row || !target) return leftoversUnder(value, path, search);
  if (row.to === undefined) return [removal(value, row, target, search)];
  const to = filledIn(row.to, path);
  if (!samePath(path, to) || !isInNewForm(value, row)) return [relocation(value, row, path, to, search)];
  if (row.transform === "map-to-name-value-list" && value.isUnknown) search.note(mustGive(value, ITEMS, to));
  return leftoversUnder(value, path, search);
}

export function leftoversIn(root: Value, kind: string, note: Search["note"] = () => {}): Leftover[] {
  const spec = root.child("spec");
  return spec.isWritten ? leftoversAt(spec, ["spec"], { kind, note, valueAt: (path) => root.child(...path) }) : [];
}
