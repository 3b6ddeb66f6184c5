import { once } from "../../catalog/memoize";
import { parseDocument } from "../../manifest/document";
import { type Layout, layoutOf } from "../../manifest/edits/render";
import { valueAt } from "../../manifest/location";
import { type Extent, indentOf, lineEnd, lineStart } from "../../manifest/text";
import type { Value } from "../../manifest/value";
import { type Manifest, manifestsIn } from "../../workspace/manifest";
import type { SourceFile } from "../../workspace/source-file";

/** Where the user is typing, found by mending the line and using the ordinary parser. */
export interface Site {
  /** The mended object. */
  manifest: Manifest;
  /** The key or value being typed, with a marker for its text. */
  value: Value;
  on: "key" | "value";
  /** The word that a choice replaces, in the file. */
  word: Extent;
  isQuoted: boolean;
  /** The key has its colon already. */
  hasColon: boolean;
  /** Only a list item can stand here, and its dash is not typed yet. */
  lacksDash: boolean;
  /** In brackets, with the next entry not yet set apart. */
  lacksComma: boolean;
  /** How far the word's column is past the line's indentation. */
  inset: number;
  layout: Layout;
}

export const MARKER = "cursor__marker";

const LINE_LEAD = /^\s*(?:- +)*["']?$/;

interface Piece {
  text: string;
  start: number;
}

/** Other YAML is not parsed, but a new file has to start somewhere. */
function pieceAt(file: SourceFile, offset: number): Piece {
  const part = file.partAt(offset);
  if (part) return { text: part.document.text, start: part.start };
  const start = file.text.lastIndexOf("\n---", offset) + 1;
  const end = file.text.indexOf("\n---", offset);
  return { text: file.text.slice(start, end < 0 ? undefined : end + 1), start };
}

function wordAround(text: string, offset: number): Extent & { lead: string; rest: string } {
  const [first, last] = [lineStart(text, offset), lineEnd(text, offset)];
  const isInWord = (at: number): boolean => at >= first && at < last && /[^\s,"'[\]{}]/.test(text[at] ?? "");
  let [start, end] = [offset, offset];
  while (isInWord(start - 1)) start--;
  while (isInWord(end) && !/^:(?:\s|$)/.test(text.slice(end, end + 2))) end++;
  return { start, end, lead: text.slice(first, start), rest: text.slice(end, Math.max(last, end)) };
}

/** Ways to make the line whole, the likeliest first. */
function mendings(lead: string, rest: string, hasColon: boolean): string[] {
  const quote = /["']$/.exec(lead)?.[0];
  const closers = [quote ?? "", "]", "}", `${quote ?? ""}]`].map((closer) => MARKER + closer);
  if (hasColon || quote || !LINE_LEAD.test(lead)) return [...new Set([MARKER, ...closers])];
  return [`${MARKER}:${/^\S/.test(rest) ? " " : ""}`, `- ${MARKER}:`, `${MARKER}: ,`, MARKER];
}

export function siteAt(file: SourceFile, fileOffset: number): Site | undefined {
  const { text, start: base } = pieceAt(file, fileOffset);
  const { start, end, lead, rest } = wordAround(text, fileOffset - base);
  const typed = text.slice(start, fileOffset - base);
  if (
    /(?:^|\s)#/.test(lead + typed) ||
    /^-+$|:$/.test(typed) ||
    (/["'\]}]$/.test(lead) && !/(?:^|[\s,[{])["']$/.test(lead))
  )
    return undefined;
  const hasColon = /^["']?\s*:/.test(rest);
  const isSound = once(() => (file.partAt(fileOffset)?.document ?? parseDocument(text)).problems.length === 0);
  for (const mending of mendings(lead, rest, hasColon)) {
    const document = parseDocument(text.slice(0, start) + mending + text.slice(end));
    if (document.problems.length > 0 && isSound()) continue;
    for (const manifest of manifestsIn(file.path, document, file.reading)) {
      const found = valueAt(manifest.root, start + mending.indexOf(MARKER) + 1);
      // A key with more than the marker has run into its neighbour.
      const isMarked = found?.on === "key" ? found.value.key === MARKER : found?.value.text?.includes(MARKER);
      if (
        !found ||
        !isMarked ||
        (found.value.node?.kind === "scalar" && found.value.node.style === "block" && found.on === "value")
      )
        continue;
      return {
        manifest,
        ...found,
        word: { start: base + start, end: base + end },
        isQuoted: /["']$/.test(lead),
        hasColon,
        lacksDash: mending.startsWith("-"),
        lacksComma: mending.endsWith(","),
        inset: lead.length - indentOf(lead),
        layout: layoutOf(document),
      };
    }
  }
  return undefined;
}
