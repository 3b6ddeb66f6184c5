import type { CollectionNode, Entry, Node } from "../nodes";
import { columnAt, countUpTo } from "../text";
import type { Hole } from "./mask";
import type { Placeholder } from "./placeholders";

const ownEntries = new WeakMap<CollectionNode, { written: Entry[]; starts: number[] }>();

function ownEntriesOf(node: CollectionNode): { written: Entry[]; starts: number[] } {
  let own = ownEntries.get(node);
  if (!own) {
    const written = node.entries.filter(({ borrowed }) => borrowed !== "merge");
    own = { written, starts: written.map(({ start }) => start) };
    ownEntries.set(node, own);
  }
  return own;
}

/**
 * Records what a template may write at a hole: the collections around it become `open`, and an empty value or block
 * scalar just before it becomes `templated`.
 */
export function markHole(text: string, node: Node | undefined, hole: Hole): void {
  if (!node || node.kind === "scalar") return;
  const { written, starts } = ownEntriesOf(node);
  const entry = written[countUpTo(starts, hole.offset - 1) - 1];
  const indent = columnAt(text, node.start);
  const deeper = hole.column !== undefined && hole.column > indent;
  const value = entry?.borrowed ? undefined : entry?.node;
  if (!value || (node.flow && hole.offset < node.end)) {
    node.open = true;
  } else if (value.kind !== "scalar") {
    markHole(text, value, hole);
    node.open ||= !deeper;
  } else {
    const continues = value.start === value.end || value.style === "block";
    value.templated ||= continues && (hole.column ?? indent) >= indent;
    node.open ||= !(deeper && continues);
  }
}

/** Numbers the conditional parts of a template: two offsets with one number are rendered together or not at all. */
export function branchNumbering(placeholders: Placeholder[]): (offset: number) => number {
  const offsets: number[] = [];
  const numbers = [0];
  const enclosing: number[] = [];
  for (const { role, start } of placeholders) {
    if (role === "output" || role === "silent") continue;
    if (role === "open") enclosing.push(numbers.at(-1) ?? 0);
    // An `end` may have no opening tag here, since its block may start in an earlier document.
    numbers.push((role === "close" ? enclosing.pop() : undefined) ?? numbers.length);
    offsets.push(start);
  }
  return (offset) => numbers[countUpTo(offsets, offset)] ?? 0;
}

/**
 * The lines after an `end` may continue whichever branch was taken, but the parser attaches them to the last one. The
 * earlier branches get a hole, so that they do not seem to lack those lines.
 */
export function holesBeforeElse(text: string, yaml: string, structural: Placeholder[]): Hole[] {
  let contents: number[] | undefined;
  const indentAfter = ({ end }: Placeholder): number => {
    contents ??= Array.from(yaml.matchAll(/^ *(?=[^\s#])/gm), ({ 0: indent, index }) => index + indent.length);
    const next = contents[countUpTo(contents, end - 1)];
    return next === undefined ? 0 : columnAt(text, next);
  };
  const holes: Hole[] = [];
  const branches: Placeholder[][] = [];
  for (const tag of structural) {
    if (tag.role === "open") branches.push([]);
    if (tag.role === "else") branches.at(-1)?.push(tag);
    for (const branch of (tag.role === "close" && branches.pop()) || []) {
      const column = indentAfter(tag);
      if (column > indentAfter(branch)) holes.push({ offset: branch.start, column });
    }
  }
  return holes;
}

/** Where a template chooses the API version or kind, we cannot tell which one its other branches are written for. */
export function hideVersionBranches(root: Node | undefined): void {
  const hide = (node: Node): void => {
    for (const entry of node.kind === "scalar" ? [] : node.entries) {
      if (entry.conditional) entry.templatedKey = true;
      else if (!entry.borrowed) hide(entry.node);
    }
  };
  if (root?.kind !== "map") return;
  const isChosen = (name: string): boolean => root.entries.filter(({ key }) => key === name).length > 1;
  if (isChosen("apiVersion") || isChosen("kind")) hide(root);
}
