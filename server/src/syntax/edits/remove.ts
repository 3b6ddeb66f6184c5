import type { Document } from "../document";
import type { Path } from "../path";
import { columnAt, type Extent, lineEnd, lineStart, nextLineStart, type Splice, startsLine } from "../text";
import { commentsAbove, commentsIn, endOfLines } from "./comments";
import { type HeldEntry, heldEntryAt, requireWhole } from "./held-entry";

const deletion = (start: number, end: number): Splice => ({ start, end, text: "" });

/** Deletes whole lines. At the end of a file with no final line break, the break before them goes instead. */
export function deleteLines(text: string, { start, end }: Extent): Splice {
  const first = lineStart(text, start);
  const isLast = !text.includes("\n", end);
  const previousEnd = first > 1 ? lineEnd(text, lineStart(text, first - 1)) : first;
  return deletion(isLast ? previousEnd : first, nextLineStart(text, end));
}

function removeFromFlow(text: string, { entry, holder }: HeldEntry): Splice[] {
  const comma = /^\s*,[ \t]*/.exec(text.slice(entry.end, holder.end))?.[0] ?? "";
  const end = entry.end + comma.length;
  const hasOwnLines = startsLine(text, entry.start) && /^\s*(?:#.*)?$/.test(text.slice(end, lineEnd(text, end)));
  const own = hasOwnLines ? deleteLines(text, { start: entry.start, end }) : deletion(entry.start, end);
  if (comma) return [own];
  const before = /,[ \t]*$|,(?=[ \t]*(?:#.*)?\s*$)/.exec(text.slice(holder.start, own.start));
  if (!before) return [own];
  return [deletion(holder.start + before.index, holder.start + before.index + before[0].length), own];
}

/** `keepsComments` leaves the entry's comments in its place, as for a parent that goes only because it is empty. */
export function removeEntry(document: Document, path: Path, keepsComments = false): Splice[] {
  const { text } = document;
  const held = heldEntryAt(document, path);
  const { entry, holder } = held;
  requireWhole(document, entry);
  if (holder.flow) return removeFromFlow(text, held);
  const end = lineEnd(text, entry.end);
  const rest = text.slice(entry.end, end);
  if (/^\s*[^\s#]/.test(rest)) return [deletion(entry.start, end - rest.trimStart().length)];
  // Left any deeper, a comment could become part of a block scalar above it.
  const comments = keepsComments ? commentsIn(text, entry).join(`\n${" ".repeat(columnAt(text, entry.start))}`) : "";
  if (comments) return [{ start: entry.start, end: endOfLines(text, entry), text: comments }];
  if (startsLine(text, entry.start)) return [deleteLines(text, entry)];
  // The entry is the first key of a list item, so the next key moves up to the dash.
  const next = holder.entries.find(({ start }) => start > entry.start);
  if (next && text.slice(end, next.start).trim() === "") return [deletion(entry.start, next.start)];
  return [deletion(text.slice(0, entry.start).trimEnd().length, end)];
}

/** Puts a line above the comments of an entry, if it has any. */
export function headComments(document: Document, path: Path, heading: string): Splice[] {
  const { text } = document;
  const { entry, holder } = heldEntryAt(document, path);
  if (holder.flow || !startsLine(text, entry.start)) return [];
  const { start, end } = commentsAbove(text, entry);
  if (start === end && commentsIn(text, entry).length === 0) return [];
  return [{ start, end: start, text: `${" ".repeat(columnAt(text, entry.start))}${heading}\n` }];
}
