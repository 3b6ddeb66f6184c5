import type { Document } from "./document";
import type { CollectionNode, Entry, Node, Scalar, ScalarNode } from "./nodes";
import { countUpTo, type Extent } from "./text";

/** How a tree carries over to another text. */
export interface Relocation {
  offsetOf(offset: number): number;
  scalarOf(scalar: ScalarNode): Scalar;
  /** A map or list is copied only when it is looked into. */
  isLazy: boolean;
}

export const relocated = <T extends Extent>(extent: T, to: Relocation): T => ({
  ...extent,
  start: to.offsetOf(extent.start),
  end: to.offsetOf(extent.end),
});

class LazyCollection implements CollectionNode {
  readonly kind: CollectionNode["kind"];
  readonly flow: boolean;
  readonly open: boolean;
  private copied: Entry[] | undefined = undefined;

  constructor(
    readonly start: number,
    readonly end: number,
    private readonly original: CollectionNode,
    private readonly to: Relocation,
  ) {
    ({ kind: this.kind, flow: this.flow, open: this.open } = original);
  }

  get entries(): Entry[] {
    this.copied ??= this.original.entries.map((entry) => relocatedEntry(entry, this.to));
    return this.copied;
  }
}

// Whole trees are copied on each edit, and spelling the fields out is several times quicker than spreading them.
function relocatedNode(node: Node, to: Relocation): Node {
  const start = to.offsetOf(node.start);
  const end = to.offsetOf(node.end);
  if (node.kind === "scalar") {
    return { kind: "scalar", start, end, value: to.scalarOf(node), style: node.style, templated: node.templated };
  }
  if (to.isLazy && !node.shadowed) return new LazyCollection(start, end, node, to);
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

export function relocatedDocument(document: Document, text: string, to: Relocation): Document {
  const { root, problems, placeholders, structural } = document;
  const tags = new Map(placeholders.map((tag) => [tag, relocated(tag, to)]));
  return {
    ...document,
    text,
    root: root && relocatedNode(root, to),
    problems: problems.map((problem) => relocated(problem, to)),
    placeholders: [...tags.values()],
    structural: structural.flatMap((tag) => tags.get(tag) ?? []),
  };
}

/** Maps offsets, given where each changed stretch of the old text ends and how far that end moves. */
export function shiftedAfter(ends: number[], shifts: number[]): Relocation["offsetOf"] {
  const byCount = [0, ...shifts];
  return (offset) => offset + (byCount[countUpTo(ends, offset)] as number);
}
