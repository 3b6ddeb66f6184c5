import type { Path, Step } from "./path";
import { type Extent, lineEnd } from "./text";

export type Scalar = string | number | boolean | null;

export interface ScalarNode extends Extent {
  kind: "scalar";
  value: Scalar;
  style: "plain" | "single" | "double" | "block";
  /** A template decides some or all of it, so `value` means nothing. */
  templated: boolean;
}

export interface CollectionNode extends Extent {
  kind: "map" | "list";
  flow: boolean;
  entries: Entry[];
  /** Written entries that a later one with the same key replaces. */
  shadowed?: Entry[];
  /** A template or an unreadable line may add entries. */
  open: boolean;
}

export type Node = ScalarNode | CollectionNode;

/** A key with its value, or a list item with its dash. */
export interface Entry extends Extent {
  key: Step;
  keyEnd: number;
  /** Past the colon or dash, and past the value's anchor and tag. */
  headEnd: number;
  node: Node;
  /** Inside a template's `if` or loop that its parent is not in. */
  conditional: boolean;
  templatedKey: boolean;
  /** The value is written elsewhere and comes here through an alias, or the whole entry through `<<`. */
  borrowed?: "alias" | "merge";
}

const WIDEST_SEARCHED = 64;
const indexes = new WeakMap<CollectionNode, Map<Step, Entry>>();

function indexOf(map: CollectionNode): Map<Step, Entry> {
  // Of the entries that a template's branches give one key, the first counts.
  const index = indexes.get(map) ?? new Map(map.entries.toReversed().map((entry) => [entry.key, entry]));
  indexes.set(map, index);
  return index;
}

export function entryOf(node: Node | undefined, key: Step): Entry | undefined {
  if (!node || node.kind === "scalar") return undefined;
  if (node.kind === "list") return typeof key === "number" ? node.entries[key] : undefined;
  const { entries } = node;
  if (entries.length > WIDEST_SEARCHED) return indexOf(node).get(key);
  for (let index = 0; index < entries.length; index++) if (entries[index]?.key === key) return entries[index];
  return undefined;
}

/** The entries along a path, as far as they exist. */
export function entriesAlong(root: Node | undefined, path: Path): Entry[] {
  const entries: Entry[] = [];
  for (const step of path) {
    const entry = entryOf(entries.at(-1)?.node ?? root, step);
    if (!entry) break;
    entries.push(entry);
  }
  return entries;
}

/** Whether an offset lies inside quotes or in the lines of a block scalar, where nothing is YAML. */
export function isInText(text: string, node: Node | undefined, offset: number): boolean {
  if (!node || offset < node.start) return false;
  if (node.kind === "scalar") {
    const start = node.style === "block" ? lineEnd(text, node.start) : node.start;
    return node.style !== "plain" && offset > start && offset < node.end;
  }
  const holds = (entry: Entry): boolean =>
    entry.start <= offset && offset < entry.end && !entry.borrowed && isInText(text, entry.node, offset);
  return node.entries.some(holds) || node.shadowed?.some(holds) === true;
}

export const isNull = (node: Node): boolean => node.kind === "scalar" && node.value === null && !node.templated;

/** An order to kustomize, such as `$patch: replace`, as a key or as a list item of its own. */
export function isPatchDirective({ key, node }: Entry): boolean {
  if (typeof key === "string") return /^\$(?:patch$|retainKeys$|setElementOrder\/|deleteFromPrimitiveList\/)/.test(key);
  return node.kind === "map" && node.entries.length === 1 && node.entries[0]?.key === "$patch";
}
