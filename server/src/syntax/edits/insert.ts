import type { Data } from "../data";
import type { Document } from "../document";
import { type CollectionNode, type Entry, isNull, type Node } from "../nodes";
import type { Path } from "../path";
import { columnAt, lineEnd, lineStart, type Splice, startsLine } from "../text";
import { endOfLines } from "./comments";
import { UnsafeEdit } from "./edit";
import { type HeldEntry, heldEntryAt, isJson, ownEntriesAlong, requireUnshared, requireWhole } from "./held-entry";
import { blockText, flowText, indented, isInline, layoutOf, quoted } from "./render";

/** What to write: as data, and as block text of the form `key: value` or `- item`. */
interface Content {
  data: Data;
  block: string;
}

const insertion = (offset: number, text: string): Splice => ({ start: offset, end: offset, text });

export function nested(path: Path, data: Data): Data {
  return path.reduceRight<Data>((inner, step) => (typeof step === "number" ? [inner] : { [step]: inner }), data);
}

export const contentOf = (document: Document, data: Data): Content => ({
  data,
  block: blockText(data, layoutOf(document)),
});

/** kOps writes its keys in order; a new key keeps to that where the map does. */
function entryToFollow(entries: Entry[], data: Data): Entry | undefined {
  const [key] = Array.isArray(data) ? [] : Object.keys(data ?? {});
  const isSorted = entries.length > 2 && entries.every(({ key }, index) => (entries[index - 1]?.key ?? "") <= key);
  return (isSorted && key ? entries.findLast((entry) => entry.key < key) : undefined) ?? entries.at(-1);
}

function addToBlock(document: Document, holder: CollectionNode, content: Content, near?: Entry): Splice {
  const { text, structural } = document;
  const lines = indented(content.block, columnAt(text, holder.start));
  const own = holder.entries.filter(({ conditional, borrowed }) => !conditional && borrowed !== "merge");
  // In a template, tags may add lines to a map, list or block scalar. Only after another scalar is it safe to insert.
  const endsSurely = ({ node }: Entry): boolean =>
    structural.length === 0 || (node.kind === "scalar" && node.start < node.end && node.style !== "block");
  const mergesLast = holder.entries.at(-1)?.borrowed === "merge";
  if (mergesLast && structural.length === 0) return insertion(lineEnd(text, holder.end), `\n${lines}`);
  const after = near && endsSurely(near) ? near : entryToFollow(own.filter(endsSurely), content.data);
  if (after) return insertion(endOfLines(text, after), `\n${lines}`);
  const before = own.find(({ start }) => startsLine(text, start));
  if (before) return insertion(lineStart(text, before.start), `${lines}\n`);
  throw new UnsafeEdit("a template decides where this would go");
}

function addToFlow(document: Document, holder: CollectionNode, { data }: Content): Splice {
  const { text } = document;
  const inner = flowText(data, isJson(document)).slice(1, -1);
  const last = holder.entries.findLast(({ borrowed }) => borrowed !== "merge");
  if (!last) return insertion(holder.start + 1, inner + (holder.entries.length > 0 ? ", " : ""));
  const gap = startsLine(text, last.start) ? `\n${" ".repeat(columnAt(text, last.start))}` : " ";
  return insertion(last.end, `,${gap}${inner}`);
}

function inlineText(document: Document, { entry, holder }: HeldEntry, data: Data): string {
  const { node } = entry;
  const inOldQuotes = typeof data === "string" && node.kind === "scalar" ? quoted(data, node.style) : undefined;
  if (inOldQuotes) return inOldQuotes;
  return holder.flow || !isInline(data)
    ? flowText(data, isJson(document))
    : blockText([data], layoutOf(document)).slice(2);
}

function replaceValue(document: Document, held: HeldEntry, content: Content): Splice[] {
  const { text } = document;
  const { entry, holder } = held;
  const { node, headEnd, end } = entry;
  requireWhole(document, entry);
  requireUnshared(document, entry);
  const staysFlow = node.kind !== "scalar" && node.flow && node.entries.length > 0;
  if (holder.flow || staysFlow || isInline(content.data)) {
    const lacksColon = holder.kind === "map" && headEnd === entry.keyEnd;
    const gap = headEnd === entry.start ? "" : (/^ +(?=[^\s#])/.exec(text.slice(headEnd, end))?.[0] ?? " ");
    return [{ start: headEnd, end, text: (lacksColon ? ":" : "") + gap + inlineText(document, held, content.data) }];
  }
  const column = columnAt(text, entry.start);
  const layout = layoutOf(document);
  const isText = typeof content.data === "string";
  if (holder.kind === "list" || isText) {
    const whole = holder.kind === "list" ? `- ${indented(content.block, 2).trimStart()}` : "";
    const block = isText ? blockText([content.data], layout) : whole;
    const comment = text.slice(end, lineEnd(text, end));
    const written = indented(block, column).trimStart().slice(1);
    return [{ start: headEnd, end: lineEnd(text, end), text: written.replace(/$/m, () => comment) }];
  }
  // A comment on the key's line stays there.
  const step = Array.isArray(content.data) && !layout.indentsLists ? 0 : layout.step;
  const lines = `\n${indented(content.block, column + step)}`;
  const keyLineEnd = lineEnd(text, headEnd);
  if (end <= keyLineEnd) return [{ start: headEnd, end, text: "" }, insertion(keyLineEnd, lines)];
  const keepsHead = /^\s*(?:#.*)?$/.test(text.slice(headEnd, keyLineEnd));
  return [{ start: keepsHead ? keyLineEnd : headEnd, end: lineEnd(text, end), text: lines }];
}

/** Adds entries to the map or list at a path. `near` is the entry that they had best follow. */
export function addEntries(document: Document, path: Path, content: Content, near?: Entry): Splice[] {
  const held = path.length > 0 ? heldEntryAt(document, path) : undefined;
  const node: Node | undefined = held?.entry.node ?? document.root;
  if (!node || held?.entry.borrowed) throw new UnsafeEdit("there is nothing here to add to");
  const isEmpty = isNull(node) || (node.kind !== "scalar" && node.entries.length === 0);
  if (held && isEmpty) return replaceValue(document, held, content);
  if (node.kind !== (Array.isArray(content.data) ? "list" : "map")) throw new UnsafeEdit("another type stands here");
  return [node.flow ? addToFlow(document, node, content) : addToBlock(document, node, content, near)];
}

export function setValue(document: Document, path: Path, data: Data): Splice[] {
  const depth = ownEntriesAlong(document, path).length;
  if (depth === path.length) return replaceValue(document, heldEntryAt(document, path), contentOf(document, data));
  return addEntries(document, path.slice(0, depth), contentOf(document, nested(path.slice(depth), data)));
}

export const appendItem = (document: Document, path: Path, data: Data): Splice[] =>
  ownEntriesAlong(document, path).length === path.length
    ? addEntries(document, path, contentOf(document, [data]))
    : setValue(document, path, [data]);
