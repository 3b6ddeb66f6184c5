import { parseDocument } from "../../syntax/document";
import { type Layout, layoutOf } from "../../syntax/edits/render";
import { valueAt } from "../../syntax/location";
import { type Extent, indentOf, lineEnd, lineStart } from "../../syntax/text";
import type { Value } from "../../syntax/value";
import { type Manifest, manifestsIn } from "../../workspace/index/manifest";
import type { SourceFile } from "../../workspace/index/source-file";
import { cursorAt } from "../cursor";

/** Where the user is typing, found by mending the line and using the ordinary parser. */
export interface Site {
  /** The object, or a mended copy. */
  manifest: Manifest;
  /** The key or value being typed, with a marker for its text if its line had to be mended. */
  value: Value;
  on: "key" | "value";
  /** The word that a choice replaces, in the file. */
  word: Extent;
  /** What stands for the word in the mended copy. Empty if the line needed no mending. */
  mending: string;
  /** The key has a value already. */
  isFilled: boolean;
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

function wordAround(text: string, offset: number): Extent & { before: string; rest: string } {
  const [first, last] = [lineStart(text, offset), lineEnd(text, offset)];
  const isInWord = (at: number): boolean => at >= first && at < last && /[^\s,"'[\]{}]/.test(text[at] ?? "");
  let [start, end] = [offset, offset];
  while (isInWord(start - 1)) start--;
  while (isInWord(end) && !/^:(?:\s|$)/.test(text.slice(end, end + 2))) end++;
  return { start, end, before: text.slice(first, start), rest: text.slice(end, Math.max(last, end)) };
}

/** Ways to make the line whole, the likeliest first. */
function mendings(before: string, rest: string, hasColon: boolean): string[] {
  const quote = /["']$/.exec(before)?.[0];
  const closers = [quote ?? "", "]", "}", `${quote ?? ""}]`].map((closer) => MARKER + closer);
  if (hasColon || quote || !LINE_LEAD.test(before)) return [...new Set([MARKER, ...closers])];
  return [`${MARKER}:${/^\S/.test(rest) ? " " : ""}`, `- ${MARKER}:`, `${MARKER}: ,`, MARKER];
}

/** In a comment, straight after a dash or colon, or straight after a closing quote or bracket. */
function takesNothing(before: string, typed: string): boolean {
  const opensQuote = /(?:^|[\s,[{])["']$/.test(before);
  return /(?:^|\s)#/.test(before + typed) || /^-+$|:$/.test(typed) || (/["'\]}]$/.test(before) && !opensQuote);
}

type Found = Pick<Site, "manifest" | "value" | "on" | "mending">;

/** A nested key of one word needs no mending. */
function asWritten(file: SourceFile, offset: number, word: string): Found | undefined {
  const { manifest, value, on } = cursorAt(file, offset) ?? {};
  const isKey = manifest && value && on === "key" && value.key === word && value.path.length > 1;
  return isKey ? { manifest, value, on, mending: "" } : undefined;
}

function asMended(file: SourceFile, piece: Piece, word: Extent, mending: string): Found | undefined {
  const document = parseDocument(piece.text.slice(0, word.start) + mending + piece.text.slice(word.end));
  const wasSound = (): boolean =>
    (file.partAt(piece.start)?.document ?? parseDocument(piece.text)).problems.length === 0;
  if (document.problems.length > 0 && wasSound()) return undefined;
  for (const manifest of manifestsIn(file.path, document, file.reading)) {
    const { value, on } = valueAt(manifest.root, word.start + mending.indexOf(MARKER) + 1) ?? {};
    if (!value || !on) continue;
    const isInBlock = value.node?.kind === "scalar" && value.node.style === "block";
    // If a key holds more than the marker, the mending has joined it to other text and is of no use.
    const isMarked = on === "key" ? value.key === MARKER : !isInBlock && value.text?.includes(MARKER);
    if (isMarked) return { manifest, value, on, mending };
  }
  return undefined;
}

export function siteAt(file: SourceFile, offset: number): Site | undefined {
  const piece = pieceAt(file, offset);
  const { text, start: base } = piece;
  const { before, rest, ...word } = wordAround(text, offset - base);
  if (takesNothing(before, text.slice(word.start, offset - base))) return undefined;
  const hasColon = /^["']?\s*:/.test(rest);
  let found = hasColon ? asWritten(file, offset, text.slice(word.start, word.end)) : undefined;
  for (const mending of mendings(before, rest, hasColon)) found ??= asMended(file, piece, word, mending);
  if (!found) return undefined;
  const { mending } = found;
  return {
    ...found,
    isFilled: !found.value.isAbsent,
    word: { start: base + word.start, end: base + word.end },
    isQuoted: /["']$/.test(before),
    hasColon,
    lacksDash: mending.startsWith("-"),
    lacksComma: mending.endsWith(","),
    inset: before.length - indentOf(before),
    layout: layoutOf(found.manifest.document),
  };
}
