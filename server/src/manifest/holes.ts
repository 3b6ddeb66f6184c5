import type { Hole } from "./mask";
import type { Node } from "./nodes";
import type { Placeholder } from "./placeholders";
import { columnAt, countUpTo } from "./text";

/** Marks what a hole may add to: collections as open, and an empty or block value before it as templated. */
export function markHole(text: string, node: Node | undefined, hole: Hole): void {
  if (!node || node.kind === "scalar") return;
  const entry = node.entries.findLast(({ start, borrowed }) => start < hole.offset && borrowed !== "merge");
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
export function branchNumbering(structural: Placeholder[]): (offset: number) => number {
  const offsets: number[] = [];
  const numbers = [0];
  const enclosing: number[] = [];
  for (const { role, start } of structural) {
    if (role === "output" || role === "silent") continue;
    if (role === "open") enclosing.push(numbers.at(-1) ?? 0);
    // A part may have been opened in an earlier document.
    numbers.push((role === "close" ? enclosing.pop() : undefined) ?? numbers.length);
    offsets.push(start);
  }
  return (offset) => numbers[countUpTo(offsets, offset)] ?? 0;
}
