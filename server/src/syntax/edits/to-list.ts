import type { Document } from "../document";
import type { Entry } from "../nodes";
import type { Path } from "../path";
import { readPlain } from "../scalars";
import { columnAt, type Extent, type Splice, startsLine } from "../text";
import { commentsAbove, endOfLines } from "./comments";
import { UnsafeEdit } from "./edit";
import { heldEntryAt, isJson, requireWhole } from "./held-entry";
import { indented, layoutOf } from "./render";

/** An entry's key, fit to stand as a string value. */
function nameOf(text: string, { start, keyEnd }: Entry): string {
  const source = text.slice(start, keyEnd);
  return typeof readPlain(source) === "string" ? source : `"${source}"`;
}

function flowItem(document: Document, entry: Entry): Splice {
  const { text } = document;
  const [name, value] = isJson(document) ? ['"name"', '"value"'] : ["name", "value"];
  const item = `{${name}: ${nameOf(text, entry)}, ${value}: ${text.slice(entry.headEnd, entry.end).trim()}}`;
  return { start: entry.start, end: entry.end, text: item };
}

function blockItem(document: Document, entry: Entry, column: number): Splice {
  const { text } = document;
  requireWhole(document, entry);
  if (!startsLine(text, entry.start)) throw new UnsafeEdit("a template's tag shares the line");
  const above = commentsAbove(text, entry);
  const end = endOfLines(text, entry);
  const margin = new RegExp(`^ {0,${columnAt(text, entry.start)}}`, "gm");
  const flush = ({ start, end }: Extent): string => text.slice(start, end).replaceAll("\r", "").replaceAll(margin, "");
  const value = indented(`value${flush({ start: entry.keyEnd, end })}`, 2);
  return { start: above.start, end, text: indented(`${flush(above)}- name: ${nameOf(text, entry)}\n${value}`, column) };
}

/**
 * Turns a map into `name` and `value` items, each with its comments. They are sorted by name, unless a template affects
 * them.
 */
export function mapToList(document: Document, path: Path): Splice[] {
  const { text, structural } = document;
  const { entry } = heldEntryAt(document, path);
  const { node } = entry;
  if (node.kind !== "map" || entry.borrowed || node.shadowed || node.entries.some((own) => own.borrowed === "merge")) {
    throw new UnsafeEdit("the entries are not all written here, once each");
  }
  const hasTags = node.open || structural.some(({ start }) => start > entry.start && start < entry.end);
  const column = columnAt(text, hasTags || layoutOf(document).indentsLists ? node.start : entry.start);
  const items = node.entries.map((own) => ({
    name: String(own.key),
    splice: node.flow ? flowItem(document, own) : blockItem(document, own, column),
  }));
  const sorted = hasTags ? items : items.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const brackets = [
    { start: node.start, end: node.start + 1, text: "[" },
    { start: node.end - 1, end: node.end, text: "]" },
  ];
  return [
    ...(node.flow ? brackets : []),
    ...items.map(({ splice }, index) => ({ ...splice, text: sorted[index]?.splice.text ?? "" })),
  ];
}
