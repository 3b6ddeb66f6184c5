import { basename } from "node:path";
import { memoizeOn } from "../../base/memoize";
import type { Origin } from "../../expand/traced";
import { difference } from "../../syntax/edits/difference";
import { lineAt, lineStart, nextLineStart } from "../../syntax/text";
import type { SourceFile } from "../../workspace/index/source-file";
import { CHART_FILE } from "../../workspace/sources/leads";
import type { Workspace } from "../../workspace/workspace";

const isIdle = (line: string): boolean => /^\s*(?:#|$)/.test(line);

const substanceOf = (text: string): string =>
  text
    .split("\n")
    .flatMap((line) => (isIdle(line) ? [] : line.replace(/\s+#.*/, "").trimEnd()))
    .join("\n");

function linesEdited({ path, text }: SourceFile, earlier: string): Origin[] {
  const edits = difference(text, earlier).flatMap(({ start, end, text: old }) => {
    const from = lineStart(text, start);
    const to = nextLineStart(text, Math.max(start, end - 1));
    const isRemark =
      substanceOf(text.slice(from, to)) === substanceOf(text.slice(from, start) + old + text.slice(end, to));
    return { from, to, isRemark };
  });
  // What looks like a comment may be a line of a script, so it counts where nothing else has changed.
  const counted = edits.some(({ isRemark }) => !isRemark) ? edits.filter(({ isRemark }) => !isRemark) : edits;
  return counted.flatMap(({ from, to, isRemark }) => {
    const lines = [...text.slice(from, to).matchAll(/\S.*/g)]
      .filter(([line]) => isRemark || !isIdle(line))
      .map(({ 0: line, index }) => ({ path, start: from + index, end: from + index + line.length }));
    return lines.length > 0 ? lines : { path, start: Math.min(from, text.length - 1), end: from };
  });
}

const known = memoizeOn((__: SourceFile) => new Map<string, Origin[]>());

/** The lines of a file that differ from its baseline. Removed lines count as the line after them. */
export function editedLinesOf(workspace: Workspace, path: string): Origin[] {
  const earlier = workspace.earlierSources.has(path) ? (workspace.earlierSources.text(path) ?? "") : undefined;
  const file = earlier === undefined ? undefined : workspace.anyFile(path);
  if (!file || earlier === undefined || earlier === file.text) return [];
  const lines = known(file).get(earlier) ?? linesEdited(file, earlier);
  known(file).set(earlier, lines);
  return lines;
}

/**
 * The edited lines that may have caused a change which leads back to none. A chart's version is raised with nearly
 * every edit, so it is blamed only where nothing else was edited.
 */
export function suspectsAmong({ sources }: Workspace, edited: Origin[]): Origin[] {
  const isRelease = ({ path, start }: Origin): boolean =>
    basename(path) === CHART_FILE && /^(?:appV|v)ersion:/.test(lineAt(sources.text(path) ?? "", start));
  const others = edited.filter((line) => !isRelease(line));
  return others.length > 0 ? others : edited;
}
