import { lineStart, nextLineStart, type Splice } from "../text";

const isHalfOfPair = (text: string, at: number): boolean =>
  /[\uDC00-\uDFFF]/.test(text[at] ?? "") || (text[at - 1] === "\r" && text[at] === "\n");

function narrowed(before: string, { start, end, text }: Splice): Splice {
  const most = Math.min(end - start, text.length);
  let head = 0;
  while (head < most && before[start + head] === text[head]) head++;
  if (head > 0 && isHalfOfPair(before, start + head)) head--;
  let tail = 0;
  while (tail < most - head && before[end - tail - 1] === text[text.length - tail - 1]) tail++;
  if (tail > 0 && isHalfOfPair(before, end - tail)) tail--;
  return { start: start + head, end: end - tail, text: text.slice(head, text.length - tail) };
}

/** The smallest text changes that turn one text into another, so that editors keep cursors and folds. */
export function difference(before: string, after: string): Splice[] {
  const { diffLines } = require("diff") as typeof import("diff");
  // Most edits touch a few lines of a long file, and only those need comparing.
  const changed = narrowed(before, { start: 0, end: before.length, text: after });
  const [head, tail] = [lineStart(before, changed.start), before.length - nextLineStart(before, changed.end)];
  const middleOf = (text: string): string => text.slice(head, text.length - tail);
  const splices: Splice[] = [];
  let offset = head;
  for (const { value, added, removed } of diffLines(middleOf(before), middleOf(after))) {
    const end = added ? offset : offset + value.length;
    const last = splices.at(-1);
    if (added && last?.end === offset) last.text += value;
    else if (added || removed) splices.push({ start: offset, end, text: added ? value : "" });
    offset = end;
  }
  return splices.map((splice) => narrowed(before, splice));
}
