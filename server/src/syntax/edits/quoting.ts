import type { Document } from "../document";
import type { Node } from "../nodes";

/**
 * Each placeholder in a scalar, with that scalar's style of quotes. Unquoted text inside `[]` or `{}` counts as a style
 * of its own.
 */
function quotingsIn({ text, root, placeholders }: Document): Array<[placeholder: string, quoting: string]> {
  const under = (node: Node, isInBrackets: boolean): Array<[string, string]> => {
    if (node.kind !== "scalar") return node.entries.flatMap((entry) => under(entry.node, node.flow));
    const quoting = node.style === "plain" && isInBrackets ? "in brackets" : node.style;
    return (node.templated ? placeholders : [])
      .filter(({ start, end }) => start >= node.start && end <= node.end)
      .map(({ start, end }) => [text.slice(start, end), quoting]);
  };
  return root ? under(root, false) : [];
}

/**
 * Whether every placeholder is still quoted as it was. The text that will replace it was written for those quotes, and
 * could break under others.
 */
export function keepsQuoting(before: Document, after: Document): boolean {
  if (before.placeholders.length === 0) return true;
  const earlier = quotingsIn(before);
  const [names, known] = [new Set(earlier.map(([name]) => name)), new Set(earlier.map(String))];
  return quotingsIn(after).every((pair) => !names.has(pair[0]) || known.has(String(pair)));
}
