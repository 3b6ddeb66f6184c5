import type { Document } from "./document";
import type { Entry, Node } from "./nodes";
import { type Extent, lineEnd } from "./text";
import type { Value } from "./value";

/** A stretch of one document of one file. */
export interface Span extends Extent {
  path: string;
  document: Document;
}

export interface Aim {
  /** By default a one-line scalar is marked itself, and anything else by its key. */
  on?: "key" | "value" | "entry";
  /** Narrows the mark to this word of the value, such as one name of a comma-separated list. */
  part?: string;
}

/** Where a word stands in a text, not counting longer names that contain it. */
export function indexOfWord(text: string, word: string): number {
  if (word === "") return -1;
  const isNameCharacter = (at: number): boolean => /[\w./-]/.test(text[at] ?? "");
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    if (!isNameCharacter(at - 1) && !isNameCharacter(at + word.length)) return at;
  }
  return text.indexOf(word);
}

const firstLine = (text: string, { start, end }: Extent): Extent => ({
  start,
  end: Math.min(end, lineEnd(text, start)),
});

function headOf(text: string, entry: Entry | undefined, node: Node): Extent {
  if (typeof entry?.key === "string") return { start: entry.start, end: entry.keyEnd };
  if (entry && node.start === node.end) return entry;
  // A list item or a whole object has no key of its own.
  return firstLine(text, node.kind === "map" && !node.flow ? (node.entries[0] ?? node) : node);
}

function extentOf(value: Value, { on, part }: Aim): Extent {
  const { text } = value.source.document;
  const written = value.nearestWritten;
  const { entry, node } = written;
  if (!node) return { start: 0, end: 0 };
  if (written !== value || on === "key") return headOf(text, entry, node);
  const partAt = part === undefined ? -1 : indexOfWord(text.slice(node.start, node.end), part);
  if (part !== undefined && partAt >= 0) return { start: node.start + partAt, end: node.start + partAt + part.length };
  if (on === "entry" && entry) return firstLine(text, entry);
  const isShort = node.kind === "scalar" && node.style !== "block";
  return node.start < node.end && (isShort || on === "value") ? firstLine(text, node) : headOf(text, entry, node);
}

/** Where to mark a value. One that is not written is marked on the key of its nearest written parent. */
export function spanOf(value: Value, aim: Aim = {}): Span {
  const { start, end } = extentOf(value, aim);
  return { path: value.source.path, document: value.source.document, start, end };
}

/** The innermost value whose key or text touches an offset in its document. */
export function valueAt(parent: Value, offset: number): { value: Value; on: "key" | "value" } | undefined {
  const value = parent.children.find(
    ({ entry }) => entry && entry.borrowed !== "merge" && entry.start <= offset && offset <= entry.end,
  );
  if (!value?.entry || !value.node) return undefined;
  if (typeof value.key === "string" && offset <= value.entry.keyEnd) return { value, on: "key" };
  if (value.entry.borrowed) return { value, on: "value" };
  if (value.node.kind !== "scalar") return valueAt(value, offset);
  return offset >= value.node.start ? { value, on: "value" } : undefined;
}
