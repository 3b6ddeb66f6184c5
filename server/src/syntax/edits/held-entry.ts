import type { Document } from "../document";
import { type CollectionNode, type Entry, entriesAlong, type Node } from "../nodes";
import type { Path } from "../path";
import { UnsafeEdit } from "./edit";

/** A written entry, and the map or list that holds it. */
export interface HeldEntry {
  entry: Entry;
  holder: CollectionNode;
}

/** The entries along a path. Refuses to go through an alias, since that would change every use of its anchor. */
export function ownEntriesAlong(document: Document, path: Path): Entry[] {
  const entries = entriesAlong(document.root, path);
  if (entries.some(({ borrowed }, depth) => borrowed === "merge" || (borrowed && depth < path.length - 1))) {
    throw new UnsafeEdit("the value comes from an anchor");
  }
  return entries;
}

export function heldEntryAt(document: Document, path: Path): HeldEntry {
  const entries = ownEntriesAlong(document, path);
  const entry = entries[path.length - 1];
  if (!entry) throw new UnsafeEdit("the value is not written");
  return { entry, holder: (entries[path.length - 2]?.node ?? document.root) as CollectionNode };
}

function hasHole(node: Node): boolean {
  if (node.kind === "scalar") return node.templated && node.start === node.end;
  return node.open || node.entries.some((entry) => hasHole(entry.node));
}

/** Whether no template's tags run through an entry or add to it. */
export const isWhole = ({ structural }: Document, entry: Entry): boolean =>
  structural.length === 0 ||
  !(hasHole(entry.node) || structural.some(({ start }) => start > entry.start && start < entry.end));

/** Refuses to cut out an entry that a template shapes. */
export function requireWhole(document: Document, entry: Entry): void {
  if (!isWhole(document, entry)) throw new UnsafeEdit("a template shapes this value");
}

/** Refuses to change a scalar that an alias repeats, since it may mean something else there. */
export function requireUnshared({ text }: Document, { node, keyEnd, headEnd }: Entry): void {
  const anchor = node.kind === "scalar" ? /&(\S+)/.exec(text.slice(keyEnd, headEnd))?.[1] : undefined;
  if (anchor && text.includes(`*${anchor}`, headEnd)) throw new UnsafeEdit("an alias repeats this value");
}

export const isJson = ({ text, root }: Document): boolean =>
  !!root && /^(?:\[\s*)?\{\s*"/.test(text.slice(root.start, root.end));
