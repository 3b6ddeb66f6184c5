import { memoize } from "../../base/memoize";
import { own, table } from "../../catalog/data";
import { type Move, v1beta2Moves } from "../../catalog/spellings";
import { EACH_ITEM, type Path, parsePath } from "../../syntax/path";
import type { ObjectType } from "../../workspace/index/manifest";

/** A row of the table of moves, or one that follows from it for a field of a reference. */
export interface FieldMove extends Omit<Move, "transform"> {
  transform: Move["transform"] | "version-to-group";
}

/** What the conversion does besides moving fields. Each name is the end of a v1beta2 path. */
interface Conversion {
  keptEmpty: string[];
  droppedFalse: string[];
  droppedZero: string[];
  /** What to know about a field that v1beta2 lacks, by the end of its v1beta1 path. */
  removed: Record<string, string>;
}

export const conversion = (): Conversion => table("cluster-api/v1beta2-conversion");

const OBJECT_REFERENCE_FIELDS = ["namespace", "uid", "resourceVersion", "fieldPath"];

export const patternOfPath = (path: Path): string =>
  path
    .map((step) => (typeof step === "number" ? EACH_ITEM : `.${step}`))
    .join("")
    .slice(1);

export const endsIn = (pattern: string, end: string): boolean => `.${pattern}`.endsWith(`.${end}`);

/** A pattern with the list indexes of a path. */
export function filledIn(pattern: string, path: Path): Path {
  const indexes = path.filter((step) => typeof step === "number");
  return parsePath(pattern).map((step) => (step === EACH_ITEM ? (indexes.shift() ?? 0) : step));
}

function withReferenceFields(row: Move): FieldMove[] {
  if (!row.transform.startsWith("object-ref")) return [row];
  const group: FieldMove = { from: `${row.from}.apiVersion`, to: `${row.to}.apiGroup`, transform: "version-to-group" };
  return [
    row,
    ...OBJECT_REFERENCE_FIELDS.map((field): FieldMove => ({ from: `${row.from}.${field}`, transform: "remove" })),
    ...(row.transform === "object-ref-to-group-ref" ? [group] : []),
  ];
}

const isUnder = (pattern: string, parent: string): boolean =>
  pattern.startsWith(parent) && /[.[]/.test(pattern[parent.length] ?? "");

/**
 * The patterns at which an old field may stand in a half-migrated object: where it was, under a parent that has already
 * moved, or with only its key or only its parent changed.
 */
function placesOf({ from, to, transform }: FieldMove, rows: FieldMove[]): string[] {
  const carried = rows.flatMap((row) =>
    row.to && isUnder(from, row.from) ? row.to + from.slice(row.from.length) : [],
  );
  if (!to) return [from, ...carried];
  const withKeyOf = (place: string, named: string): string => place.replace(/\w+$/, `${parsePath(named).at(-1)}`);
  const inSeconds =
    transform === "duration-to-seconds" ? [to, ...[from, ...carried].map((place) => withKeyOf(place, to))] : [];
  return [from, ...carried, withKeyOf(to, from), ...inSeconds];
}

interface MoveIndex {
  byPlace: Map<string, FieldMove>;
  /** The patterns that have a moved field somewhere under them. */
  parents: Set<string>;
}

export const movesOf = memoize((kind: string): MoveIndex => {
  const rows = v1beta2Moves(kind).flatMap(withReferenceFields);
  const byPlace = new Map(rows.flatMap((row) => placesOf(row, rows).map((place) => [place, row] as const)));
  const parents = [...byPlace.keys()].flatMap((place) =>
    Array.from(place.matchAll(/[.[]/g), ({ index }) => place.slice(0, index)),
  );
  return { byPlace, parents: new Set(parents) };
});

/** Whether it is one of the core and kubeadm kinds, at this API version. Providers number their versions themselves. */
export const isCoreKindAt = ({ schema, kind, apiVersion }: ObjectType, version: "v1beta1" | "v1beta2"): boolean =>
  schema?.project.id === "cluster-api" &&
  apiVersion.endsWith(`/${version}`) &&
  own(table<Record<string, Move[]>>("cluster-api/v1beta2-moves"), kind) !== undefined;

export interface MovedPath {
  path: Path;
  /** The last move on the way there, and the steps that follow it. */
  row?: FieldMove;
  rest: Path;
  /** It leads into a map of arguments, which has become a list. */
  isArgument: boolean;
  /** A field on the way became two. */
  isSplit: boolean;
}

/** Where a v1beta1 path leads in v1beta2. Undefined if its field is gone. */
export function movedPath(kind: string, old: Path): MovedPath | undefined {
  let moved: Omit<MovedPath, "isArgument"> = { path: [], rest: [], isSplit: false };
  for (const step of old) {
    const path = [...moved.path, step];
    const row = movesOf(kind).byPlace.get(patternOfPath(path));
    if (row && row.to === undefined) return undefined;
    moved = row?.to
      ? { path: filledIn(row.to, path), row, rest: [], isSplit: moved.isSplit || !!row.alsoTo }
      : { ...moved, path, rest: [...moved.rest, step] };
  }
  return { ...moved, isArgument: moved.row?.transform === "map-to-name-value-list" && moved.rest.length > 0 };
}

/** The keys of a kind's fields that move, go or change their form. */
export const oldKeysOf = (kind: string): string[] =>
  v1beta2Moves(kind)
    .map(({ from }) => String(parsePath(from).at(-1)))
    .filter((key) => key !== "apiVersion" && key !== "kind");
