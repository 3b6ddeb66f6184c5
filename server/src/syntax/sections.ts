import { LIMITS } from "../base/limits";
import type { Document } from "./document";
import type { CollectionNode, Entry, Node } from "./nodes";
import { type Relocation, relocated, relocatedDocument, relocatedEntry, shiftedAfter } from "./relocate";
import { markHole } from "./templates/holes";
import { applySplices, type Extent, hasAnchorOrAlias, nextLineStart } from "./text";

/** A block list of several items, by its lines. */
interface ListLines extends Extent {
  indent: number;
  itemStarts: number[];
}

type Parse = (text: string) => Document;

const STUB = "- 0 #\n";

function listAt(text: string, start: number, indent: number): ListLines {
  const list = { start, end: text.length, indent, itemStarts: [start] };
  const shallowLines = new RegExp(String.raw`^ {0,${indent}}(?=[^\s#])(- )?`, "gm");
  shallowLines.lastIndex = nextLineStart(text, start);
  for (const { 0: lead, 1: dash, index } of text.matchAll(shallowLines)) {
    if (!dash || lead.length !== indent + dash.length) return { ...list, end: index };
    list.itemStarts.push(index);
  }
  return list;
}

function outermostLists(text: string): ListLines[] {
  const lists: ListLines[] = [];
  const firstItem = /:\r?\n( *)- /g;
  for (let match = firstItem.exec(text); match; match = firstItem.exec(text)) {
    const list = listAt(text, nextLineStart(text, match.index), match[1]?.length ?? 0);
    if (list.itemStarts.length < 2) continue;
    // Each part is held to the limit on nesting by itself.
    if (list.indent < LIMITS.nesting) lists.push(list);
    firstItem.lastIndex = list.end;
  }
  return lists;
}

const movedBy = (distance: number): Relocation => ({
  offsetOf: (offset) => offset + distance,
  scalarOf: ({ value }) => value,
  isLazy: true,
});

const lastPlaced = new WeakMap<Entry, Entry>();

/** An item's entry at its place in the document. Those above an edit are where they were. */
function placed(original: Entry, key: number, distance: number): Entry {
  const last = lastPlaced.get(original);
  if (last?.key === key && last.start === original.start + distance) return last;
  const copy = Object.assign(relocatedEntry(original, movedBy(distance)), { key, original });
  lastPlaced.set(original, copy);
  return copy;
}

/** A broken line after a list may belong to its last item, which so needs a copy of its own to be marked. */
function markHoleAfter(list: CollectionNode, text: string, offset: number): void {
  list.entries.push(relocatedEntry(list.entries.pop() as Entry, { ...movedBy(0), isLazy: false }));
  markHole(text, list, { offset });
}

/** The entries from the root down to the stub of a list. Undefined where its lines were not a list after all. */
function entriesTo(node: Node | undefined, dash: number): Entry[] | undefined {
  if (!node || node.kind === "scalar" || node.flow) return undefined;
  if (node.kind === "list" && node.start === dash) return node.entries.length === 1 ? [] : undefined;
  const entry = node.entries.findLast(({ start }) => start < dash);
  const rest = entry && entriesTo(entry.node, dash);
  return entry && rest && [entry, ...rest];
}

/** A condition that opens within a line may close in another section. */
const closesItsTags = ({ placeholders }: Document): boolean =>
  placeholders.reduce((depth, { role }) => depth + Number(role === "open") - Number(role === "close"), 0) === 0;

const isSelfContained = (section: Document): boolean =>
  section.structural.length === 0 && !section.unreadable && closesItsTags(section);

function graft(outline: Document, text: string, list: ListLines, parse: Parse): boolean {
  const above = entriesTo(outline.root, list.start + list.indent);
  const stub = above?.at(-1)?.node;
  if (!above || stub?.kind !== "list") return false;
  const { end: stubEnd, entries } = stub;
  entries.length = 0;
  let isOpen = false;
  for (const [key, start] of list.itemStarts.entries()) {
    const item = parse(text.slice(start, list.itemStarts[key + 1] ?? list.end));
    const [entry, ...others] = item.root?.kind === "list" ? item.root.entries : [];
    outline.tokens += item.tokens;
    if (!entry || others.length > 0 || !isSelfContained(item) || outline.tokens > LIMITS.documentTokens) return false;
    entries.push(placed(entry, key, start));
    const to = movedBy(start);
    for (const problem of item.problems) outline.problems.push(relocated(problem, to));
    for (const placeholder of item.placeholders) outline.placeholders.push(relocated(placeholder, to));
    isOpen ||= (item.root as CollectionNode).open;
  }
  if (stub.open) markHoleAfter(stub, text, list.end);
  for (const holder of [outline.root, ...above, ...above.map(({ node }) => node)]) {
    if (holder?.end === stubEnd) holder.end = entries.at(-1)?.end ?? stubEnd;
    if (isOpen && holder && "open" in holder) holder.open = true;
  }
  return true;
}

/** The document with a stub for each list, at the offsets of the whole text. */
function outlineOf(text: string, lists: ListLines[], parse: Parse): Document {
  const stubs = lists.map(({ start, end, indent }) => ({ start, end, text: " ".repeat(indent) + STUB }));
  let shift = 0;
  const shifts = stubs.map((stub) => (shift += stub.end - stub.start - stub.text.length));
  const ends = stubs.map(({ end }, index) => end - (shifts[index] as number));
  const to: Relocation = { offsetOf: shiftedAfter(ends, shifts), scalarOf: ({ value }) => value, isLazy: false };
  return relocatedDocument(parse(applySplices(text, stubs)), text, to);
}

/**
 * Parses a long document as an outline and the items of its lists. `parse` remembers those, so an edit costs one.
 * Undefined where anchors or a template may tie the parts together.
 */
export function parseInSections(text: string, parse: Parse): Document | undefined {
  const lists = hasAnchorOrAlias(text) ? [] : outermostLists(text);
  if (lists.length === 0) return undefined;
  const outline = outlineOf(text, lists, parse);
  if (!isSelfContained(outline) || !lists.every((list) => graft(outline, text, list, parse))) return undefined;
  const inOrder = (a: Extent, b: Extent): number => a.start - b.start;
  const problems = outline.problems.sort(inOrder).slice(0, 1);
  return { ...outline, problems, placeholders: outline.placeholders.sort(inOrder) };
}
