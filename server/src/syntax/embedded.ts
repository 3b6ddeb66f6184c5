// Reads text that stands inside a scalar, so that its values and faults have places in the outer document.

import { once } from "../base/memoize";
import { type Document, parseDocument } from "./document";
import { type Span, spanOf } from "./location";
import type { Entry, Node } from "./nodes";
import { splitDocuments } from "./split";
import { findPlaceholders, type Placeholder } from "./templates/placeholders";
import { applySplices, type Extent, lineEnd, lineStart, memoizeText } from "./text";
import type { Value } from "./value";

const isSpace = (text: string, at: number): boolean => text.charCodeAt(at) <= 32;

/** For each character of a scalar's text, its offset in the document. Quoting and folding only add or move characters. */
function offsetsOf(holder: Value, text: string): Int32Array | undefined {
  const { node } = holder;
  if (node?.kind !== "scalar" || holder.text !== text) return undefined;
  const source = holder.source.document.text;
  const offsets = new Int32Array(text.length);
  let at = node.style === "block" ? lineEnd(source, node.start) : node.start + Number(node.style !== "plain");
  for (let index = 0; index < text.length; index++) {
    offsets[index] = at;
    if (isSpace(text, index)) continue;
    for (; at < node.end; at++) {
      const isEscape = node.style === "double" && source[at] === "\\";
      if (isEscape) at++;
      if (source[at] === text[index] && !(isEscape && /[a-z]/.test(source[at] ?? ""))) break;
    }
    if (at >= node.end) return undefined;
    offsets[index] = at++;
  }
  return offsets;
}

/** Kept by text, so that an edit elsewhere in the outer document parses nothing again. */
export const tagsIn = memoizeText(findPlaceholders);

const documentsIn = memoizeText((text): Document[] => {
  const asVariable = (tag: Placeholder): string => `\${${String(tag.start).padStart(tag.end - tag.start - 3, "v")}}`;
  const masks = tagsIn(text)
    .map((tag) => ({ ...tag, text: asVariable(tag) }))
    .filter((mask) => mask.syntax === "braces" && mask.text.length === mask.end - mask.start);
  return splitDocuments(applySplices(text, masks)).map(parseDocument);
});

/**
 * The text of a file inside a manifest. If it had to be decoded, as from base64, it has no positions in the manifest,
 * and findings are marked on its key.
 */
export class EmbeddedText {
  private readonly offsets = once(() => offsetsOf(this.holder, this.text));

  constructor(
    readonly holder: Value,
    readonly text: string,
  ) {}

  get tags(): Placeholder[] {
    return tagsIn(this.text);
  }

  /** A template may add or drop whole lines, so nothing can be said about the text's structure. */
  get isShapedByTemplate(): boolean {
    const { text } = this;
    return this.tags.some(
      ({ role, start, end }) =>
        role !== "output" ||
        /\bn?indent\b|\n/.test(text.slice(start, end)) ||
        text.slice(lineStart(text, start), start).trim() === "",
    );
  }

  hasTagIn({ start, end }: Extent): boolean {
    return this.tags.some((tag) => tag.start < end && tag.end > start);
  }

  hasTagOnLine(offset: number): boolean {
    return this.hasTagIn({ start: lineStart(this.text, offset), end: lineEnd(this.text, offset) });
  }

  /** Where a stretch of the text stands in the outer document. */
  spanOf(extent: Extent): Span {
    return { ...spanOf(this.holder), ...this.outer(extent) };
  }

  /** The line around an offset, without its indentation. */
  lineSpan(offset: number): Span {
    const at = Math.min(offset, this.text.trimEnd().length - 1);
    return this.spanOf({ start: lineStart(this.text, at), end: lineEnd(this.text, at) });
  }

  /** The text as YAML: each document with its start, and its root as a value under the holder if it parses. */
  readonly documents = once(() => {
    let next = 0;
    return documentsIn(this.text).map((document, index) => {
      const start = next;
      next += document.text.length;
      const { root, problems, unreadable } = document;
      const isRead = root && problems.length === 0 && !unreadable;
      return { document, start, root: isRead ? this.valueOf(root, index, start) : undefined };
    });
  });

  /** A tree whose offsets count from `shift` in the text, as a value under the holder. */
  valueOf(node: Node, key = 0, shift = 0): Value {
    const { start, end } = node;
    const entry = { key, start, end, keyEnd: start, headEnd: start, node, conditional: false, templatedKey: false };
    return this.holder.holding(this.movedEntry(entry, shift));
  }

  private outer({ start, end }: Extent, shift = 0): Extent | undefined {
    const offsets = this.offsets();
    if (!offsets) return undefined;
    let [first, last] = [start + shift, end + shift - 1];
    while (first < last && isSpace(this.text, first)) first++;
    while (last > first && isSpace(this.text, last)) last--;
    const from = offsets[Math.min(first, offsets.length - 1)] ?? 0;
    return { start: from, end: last < first ? from : (offsets[last] ?? from) + 1 };
  }

  private movedEntry(entry: Entry, shift: number): Entry {
    const key = { start: entry.start + shift, end: entry.keyEnd + shift };
    const { start, end } = this.outer(entry, shift) ?? spanOf(this.holder);
    const keyEnd = this.outer(key)?.end ?? end;
    const templatedKey = entry.templatedKey || this.hasTagIn(key);
    return { ...entry, start, end, keyEnd, headEnd: keyEnd + 1, templatedKey, node: this.moved(entry.node, shift) };
  }

  private moved(node: Node, shift: number): Node {
    const nowhere = this.holder.node?.start ?? 0;
    const place = this.outer(node, shift) ?? { start: nowhere, end: nowhere };
    if (node.kind === "scalar") {
      const templated = node.templated || this.hasTagIn({ start: node.start + shift, end: node.end + shift });
      return { ...node, ...place, templated };
    }
    const entries = node.entries.map((entry) => this.movedEntry(entry, shift));
    return { ...node, ...place, entries, shadowed: undefined };
  }
}
