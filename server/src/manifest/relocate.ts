import type { CollectionNode, Entry, Node, Scalar, ScalarNode } from "./nodes";
import type { Extent } from "./text";

/** How a tree carries over to another text. */
export interface Relocation {
  offsetOf(offset: number): number;
  scalarOf(scalar: ScalarNode): Scalar;
}

export const relocated = <T extends Extent>(extent: T, to: Relocation): T => ({
  ...extent,
  start: to.offsetOf(extent.start),
  end: to.offsetOf(extent.end),
});

// Whole trees are copied on each edit, and spelling the fields out is several times quicker than spreading them.
export function relocatedNode(node: Node, to: Relocation): Node {
  const start = to.offsetOf(node.start);
  const end = to.offsetOf(node.end);
  if (node.kind === "scalar") {
    return { kind: "scalar", start, end, value: to.scalarOf(node), style: node.style, templated: node.templated };
  }
  const entries = node.entries.map((entry) => relocatedEntry(entry, to));
  const copy: CollectionNode = { kind: node.kind, start, end, flow: node.flow, entries, open: node.open };
  if (node.shadowed) copy.shadowed = node.shadowed.map((entry) => relocatedEntry(entry, to));
  return copy;
}

export const relocatedEntry = (entry: Entry, to: Relocation): Entry => ({
  key: entry.key,
  start: to.offsetOf(entry.start),
  keyEnd: to.offsetOf(entry.keyEnd),
  headEnd: to.offsetOf(entry.headEnd),
  end: to.offsetOf(entry.end),
  node: relocatedNode(entry.node, to),
  conditional: entry.conditional,
  templatedKey: entry.templatedKey,
  borrowed: entry.borrowed,
  original: entry.original,
});
