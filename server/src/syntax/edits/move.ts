import { dataOf } from "../data";
import type { Document } from "../document";
import type { Entry } from "../nodes";
import { type Path, startsWith } from "../path";
import { columnAt, lineEnd, type Splice } from "../text";
import { commentsAbove, endOfLines } from "./comments";
import { UnsafeEdit } from "./edit";
import { heldEntryAt, ownEntriesAlong, requireWhole } from "./held-entry";
import { addEntries, contentOf, nested } from "./insert";
import { flowText, indented, layoutOf, quoted } from "./render";

function keyText(text: string, entry: Entry, key: string): string {
  const quote = text[entry.start];
  return quoted(key, quote === '"' ? "double" : quote === "'" ? "single" : "plain") ?? flowText(key);
}

export function renameKey(document: Document, path: Path, key: string): Splice[] {
  const { entry, holder } = heldEntryAt(document, path);
  if (holder.entries.some((other) => other.key === key)) throw new UnsafeEdit("the key is already there");
  return [{ start: entry.start, end: entry.keyEnd, text: keyText(document.text, entry, key) }];
}

/** An entry's source under a new key, with its comments, at no indentation. */
function liftedText(text: string, entry: Entry, key: string): string {
  const { start, end } = commentsAbove(text, entry);
  const column = columnAt(text, entry.start);
  const body = keyText(text, entry, key) + text.slice(entry.keyEnd, endOfLines(text, entry));
  const lines = text.slice(start, end) + " ".repeat(column) + body;
  return lines.replaceAll("\r\n", "\n").replaceAll(new RegExp(`^ {0,${column}}`, "gm"), "");
}

/** The first half of a move: writes the entry at its new place, and deletes the comments that it took along. */
export function copyEntry(document: Document, from: Path, to: Path): Splice[] {
  const { text, root } = document;
  const { entry, holder } = heldEntryAt(document, from);
  requireWhole(document, entry);
  const existing = ownEntriesAlong(document, to);
  const [parent, missing] = [to.slice(0, existing.length), to.slice(existing.length)];
  const sourceEntries = ownEntriesAlong(document, from);
  const shared = sourceEntries.filter((step, depth) => step === existing[depth]).length;
  if (missing.length === 0 || startsWith(to, from)) throw new UnsafeEdit("the place is taken");
  if ([...sourceEntries.slice(shared), ...existing.slice(shared)].some(({ conditional }) => conditional)) {
    throw new UnsafeEdit("it would leave or enter a template's condition");
  }

  const content = contentOf(document, nested(missing, dataOf(text, entry.node)));
  const near = shared === existing.length ? sourceEntries[shared] : undefined;
  const intoFlow = [root, ...existing.map(({ node }) => node)].some(
    (node, depth) => node?.kind === "map" && node.flow && (node.entries.length > 0 || depth < existing.length),
  );
  if (holder.flow || holder.kind === "list" || intoFlow || missing.some((step) => typeof step === "number")) {
    return addEntries(document, parent, content, near);
  }
  const { step } = layoutOf(document);
  const block = missing
    .slice(0, -1)
    .reduceRight<string>(
      (inner, key) => `${flowText(key)}:\n${indented(inner, step)}`,
      liftedText(text, entry, String(missing.at(-1))),
    );
  const taken = [commentsAbove(text, entry), { start: lineEnd(text, entry.end), end: endOfLines(text, entry) }];
  return [
    ...taken.filter(({ start, end }) => start < end).map((extent) => ({ ...extent, text: "" })),
    ...addEntries(document, parent, { ...content, block }, near),
  ];
}
