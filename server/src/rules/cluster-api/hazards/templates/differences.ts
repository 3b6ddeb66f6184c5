import { isDeepStrictEqual } from "node:util";
import {
  childShape,
  formatPath,
  isKubeadmDefault,
  type Manifest,
  type Path,
  parseDuration,
  patternOf,
  respellingsOf,
  type Shape,
  sameText,
  shapeAt,
  translate,
  type Value,
  type Versions,
  v1beta2Moves,
} from "../../../api";
import { makesNewObject } from "../../../templates/new-object";

/** A scalar that has an effect. */
interface Leaf {
  value: Value;
  /** As v1beta2 spells it, with arguments keyed by name. */
  path: Path;
  /** The scalar, or the outermost list or argument map that holds it. */
  field: Path;
  text: string;
}

export interface Difference extends Versions {
  /** The scalar that differs, in the current object. */
  at: Value;
  /** Its path in the usual API version, with `[]` for indexes. */
  pattern: string;
  texts: [before: string | undefined, after: string | undefined];
}

const ARGUMENTS = new Set<string | number>(["extraArgs", "kubeletExtraArgs"]);
function isDefault(value: Value, shape: Shape | undefined): boolean {
  if (value.isAbsent) return true;
  if (shape?.default !== undefined) return isDeepStrictEqual(value.data, shape.default);
  return (value.scalar !== undefined && !value.scalar) || isKubeadmDefault(value);
}

function branchOf({ source: { document }, entry }: Value): string {
  const tagsBefore = document.placeholders.filter(
    ({ role, start }) => role !== "output" && start < (entry?.start ?? 0),
  );
  return ` ${tagsBefore.length}`;
}

function leavesOf(manifest: Manifest, part: string): Map<string, Leaf> {
  const { schema, kind } = manifest;
  const rows = (schema && respellingsOf(schema)) ?? [];
  const dropped = new Set(rows.length > 0 ? v1beta2Moves(kind).flatMap(({ from, to }) => (to ? [] : from)) : []);
  const leaves = new Map<string, Leaf>();
  const visit = (value: Value, shape: Shape | undefined, written: Path): void => {
    if (isDefault(value, shape) || dropped.has(patternOf(undefined, written))) return;
    for (const child of value.children) {
      const name = ARGUMENTS.has(value.key) ? child.child("name").text : undefined;
      if (name === undefined) visit(child, childShape(shape, child.key), [...written, child.key]);
      else visit(child.child("value"), undefined, [...written, name]);
    }
    if (value.text === undefined) return;
    const { path, row } = translate(written, rows, "usual");
    const seconds = row?.differs === "duration-to-seconds" ? parseDuration(value.string) : undefined;
    const inside = path.findIndex((step, index) => typeof step === "number" || ARGUMENTS.has(path[index - 1] ?? ""));
    const text = String(seconds ?? value.scalar ?? value.text);
    // The branches of an `if` may each give the same key, so a conditional leaf is known by its branch too.
    const branch = value.isConditional ? branchOf(value) : "";
    leaves.set(formatPath(path) + branch, { value, path, field: inside < 0 ? path : path.slice(0, inside), text });
  };
  const start = manifest.root.written(part);
  visit(start, shapeAt(schema?.shape, start.path), start.path);
  return leaves;
}

function certainlyDiffer(now: Leaf | undefined, old: Leaf | undefined): boolean {
  if (now && old)
    return now.value.isSet && old.value.isSet ? now.text !== old.text : sameText(now.text, old.text) === false;
  // A placeholder may come to the default, but a list that gains or loses an item has changed.
  const only = (now ?? old)?.value;
  return only !== undefined && (only.isSet || typeof only.key === "number" || isArgumentItem(only.parent));
}

const isArgumentItem = (item: Value | undefined): boolean =>
  typeof item?.key === "number" && ARGUMENTS.has(item.parent?.key ?? "");

/** Whether no template or patch adds or drops anything under a value. */
const isWhole = (value: Value): boolean =>
  value.node?.kind === "scalar" ||
  (value.isComplete && value.children.every((child) => child.isAbsent || isWhole(child)));

const tagsOf = ({ document }: Manifest): string =>
  document.structural.map(({ start, end }) => document.text.slice(start, end).replaceAll(/\s/g, "")).join();

/** Where a template shapes the part, whether a difference holds whatever it renders. */
function holdsInTemplate(
  now: Leaf | undefined,
  old: Leaf | undefined,
  manifest: Manifest,
  baseline: Manifest,
): boolean {
  const leaf = (now ?? old) as Leaf;
  // A tag that comes or goes may shift the items of a list.
  const isFixed = !leaf.value.isConditional && leaf.path.every((step) => typeof step === "string");
  if (now && old) return isFixed || tagsOf(manifest) === tagsOf(baseline);
  return isFixed && !(now ? baseline : manifest).get(leaf.path).isUnknown;
}

/**
 * Where a part of a live object certainly differs in effect from its baseline. Defaults that are spelled out, the order of
 * keys and arguments, and a move to v1beta2 do not count. Other changes of API version cannot be compared.
 */
export function differencesIn(part: string, manifest: Manifest, baseline: Manifest): Difference[] {
  const isComparable = manifest.apiVersion === baseline.apiVersion || v1beta2Moves(manifest.kind).length > 0;
  const states = [manifest, baseline];
  if (manifest.document.text === baseline.document.text || makesNewObject(manifest)) return [];
  if (!isComparable || states.some(({ document }) => document.problems.length > 0)) return [];
  const isShaped = states.some(
    (state) => state.partial || (state.document.placeholders.length > 0 && !isWhole(state.get(part))),
  );
  const [current, earlier] = [leavesOf(manifest, part), leavesOf(baseline, part)];
  return [...new Map([...current, ...earlier])].flatMap(([key, { path, field }]): Difference | [] => {
    const [now, old] = [current.get(key), earlier.get(key)];
    if (!certainlyDiffer(now, old) || (isShaped && !holdsInTemplate(now, old, manifest, baseline))) return [];
    const at = now?.value ?? manifest.get(path);
    // A placeholder on the other side may stand for this and more.
    const other = (now ? baseline : manifest).get(path).nearestWritten;
    if (!(now && old) && other.isUnknown) return [];
    const versions =
      isShaped && now && old
        ? { now: now.value, old: old.value }
        : { now: manifest.get(field), old: baseline.get(field) };
    return { ...versions, at, pattern: patternOf(undefined, path), texts: [old?.text, now?.text] };
  });
}
