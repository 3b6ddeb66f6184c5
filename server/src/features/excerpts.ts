import { WITHHELD } from "../model/secrets/policy";
import { withheldIn } from "../model/secrets/withheld-text";
import { difference } from "../syntax/edits/difference";
import { applySplices, type Extent, lineAt, lineStart, type Splice } from "../syntax/text";
import { SourceFile } from "../workspace/index/source-file";
import type { FileChange } from "./fixes";

/** A line as a report may print it, and the part of that to mark. */
export interface Excerpt extends Extent {
  text: string;
}

/** What is left of a gap on either side of some text, less the spaces next to that. */
const without = (text: string, gap: Extent, kept: Extent): Extent[] =>
  [
    { start: gap.start, end: gap.start + text.slice(gap.start, Math.min(gap.end, kept.start)).trimEnd().length },
    { start: gap.end - text.slice(Math.max(gap.start, kept.end), gap.end).trimStart().length, end: gap.end },
  ].filter(({ start, end }) => start < end);

/**
 * The line on which an extent starts, less what is withheld. Undefined if no word of it is left. `vouched` is text that
 * is known to be public from where it ends up.
 */
export function excerptOf(file: SourceFile, marked: Extent, vouched?: Extent): Excerpt | undefined {
  const from = lineStart(file.text, marked.start);
  const line = lineAt(file.text, marked.start);
  const whole = { start: from, end: from + line.length };
  const withheld = vouched
    ? withheldIn(file.asYaml, whole).flatMap((gap) => without(file.text, gap, vouched))
    : withheldIn(file, whole);
  const gaps = withheld.map(({ start, end }) => ({
    start: start - from,
    end: end - from,
    text: WITHHELD,
  }));
  const text = applySplices(line, gaps);
  if (!/[\p{L}\p{N}]/u.test(text)) return undefined;
  const moved = (offset: number, side: keyof Extent): number => {
    const at = gaps.find(({ start, end }) => start < offset && offset < end)?.[side] ?? offset;
    return gaps.reduce((sum, { start, end }) => (end <= at ? sum - (end - start - WITHHELD.length) : sum), at);
  };
  return {
    text,
    start: moved(marked.start - from, "start"),
    end: moved(Math.min(marked.end - from, line.length), "end"),
  };
}

const withheldWords = (file: SourceFile, extent: Extent): string[] =>
  withheldIn(file, extent).flatMap(({ start, end }) => file.text.slice(start, end).match(/[\p{L}\p{N}]+/gu) ?? []);

/** The text changes of a fix, for a report to print. Undefined if they write or move anything that is withheld. */
export function printableSplices({ file, text }: FileChange): Splice[] | undefined {
  const splices = difference(file.text, text);
  if (splices.every((splice) => !/[\p{L}\p{N}]/u.test(splice.text))) return splices;
  const changed = new SourceFile(file.path, text, file.reading, file, false);
  const removed = new Set(splices.flatMap((splice) => withheldWords(file, splice)));
  let shift = 0;
  for (const { start, end, text: inserted } of splices) {
    const written = withheldWords(changed, { start: start + shift, end: start + shift + inserted.length });
    if (written.length > 0 || inserted.match(/[\p{L}\p{N}]+/gu)?.some((word) => removed.has(word))) return undefined;
    shift += inserted.length - (end - start);
  }
  return splices;
}
