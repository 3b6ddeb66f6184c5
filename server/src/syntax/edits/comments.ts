import type { Entry } from "../nodes";
import { columnAt, type Extent, indentOf, lineAt, lineEnd, lineStart, nextLineStart, startsLine } from "../text";

/** The comment lines directly above an entry, at its indentation. */
export function commentsAbove(text: string, entry: Entry): Extent {
  const end = lineStart(text, entry.start);
  let start = end;
  while (start > 1 && startsLine(text, entry.start)) {
    const line = lineAt(text, lineStart(text, start - 1));
    if (!line.trimStart().startsWith("#") || indentOf(line) !== entry.start - end) break;
    start = lineStart(text, start - 1);
  }
  return { start, end };
}

/** The end of an entry's last line, and of the comments indented under it. */
export function endOfLines(text: string, entry: Entry): number {
  let end = lineEnd(text, entry.end);
  for (let at = nextLineStart(text, end); at < text.length; at = nextLineStart(text, at)) {
    const line = lineAt(text, at);
    if (!line.trimStart().startsWith("#") || indentOf(line) <= columnAt(text, entry.start)) break;
    end = lineEnd(text, at);
  }
  return end;
}

/** The keys and scalars of an entry, in which a `#` starts no comment. */
function wordsOf({ start, keyEnd, node, borrowed }: Entry): Extent[] {
  if (borrowed === "merge") return [];
  const inner = borrowed ? [] : node.kind === "scalar" ? [node] : node.entries.flatMap(wordsOf);
  return [{ start, end: keyEnd }, ...inner];
}

/** The comments on an entry's lines and indented under it. */
export function commentsIn(text: string, entry: Entry): string[] {
  const words = wordsOf(entry);
  return words.flatMap(({ end }, index) => {
    const gap = text.slice(end, words[index + 1]?.start ?? endOfLines(text, entry));
    return gap.match(/(?<=\s)#.*/g) ?? [];
  });
}
