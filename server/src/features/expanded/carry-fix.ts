import type { Rendered } from "../../expand/rendered";
import type { Fix } from "../../rules/engine/rule";
import { append, type Edit, move, remove, set, splice } from "../../syntax/edits/edit";
import { flowText } from "../../syntax/edits/render";
import { indexOfWord } from "../../syntax/location";
import { type Entry, entriesAlong, type Scalar } from "../../syntax/nodes";
import type { Path } from "../../syntax/path";
import type { Extent } from "../../syntax/text";
import type { Value } from "../../syntax/value";
import type { Analysis } from "../analysis";
import { type Written, writtenAt } from "./written";

/** Finds where the parts of one expanded document were written. */
class Carrier {
  constructor(
    private readonly analysis: Analysis,
    private readonly rendered: Rendered,
    private readonly edit: Edit,
  ) {}

  /** The same change, made where the value was written. Undefined if a template computes it. */
  carried(): Edit | undefined {
    const { edit } = this;
    if (edit.op === "splice" || edit.op === "to-list") return undefined;
    const entry = entriesAlong(edit.document.root, edit.at)[edit.at.length - 1];
    const value = this.valueFor(edit.at);
    switch (edit.op) {
      case "set":
        return entry?.node.kind === "scalar" && typeof edit.data !== "object"
          ? this.setting(entry.node, edit.data)
          : value && set(value, edit.data);
      case "rename":
        return entry && this.replacing({ start: entry.start, end: entry.keyEnd }, flowText(edit.key));
      case "rewrite":
        return entry && this.rewriting(entry, edit.word, edit.replacement);
      case "append":
        return value && append(value, edit.data);
      case "remove":
        return value?.isWritten ? remove(value) : undefined;
      case "move": {
        const to = this.valueFor(edit.to);
        return value?.isWritten && to?.source === value.source ? move(value, to) : undefined;
      }
    }
  }

  private writtenFor({ start, end }: Extent): Written | undefined {
    const { expansions, workspace } = this.analysis;
    const shift = this.rendered.file.startOf(this.edit.document);
    const trace = expansions.traceOf(this.rendered, { start: start + shift, end: end + shift });
    return trace && trace.relation !== "derived" ? writtenAt(workspace, trace.origin) : undefined;
  }

  /** A whole scalar keeps its style of quotes. A part of one, as in an inline patch, is replaced as text. */
  private setting(extent: Extent, data: Scalar): Edit | undefined {
    const { span, value, on } = this.writtenFor(extent) ?? {};
    const node = on === "value" && value?.isSet ? value.node : undefined;
    const isWhole = node?.kind === "scalar" && node.start === span?.start && node.end === span.end;
    return value && isWhole ? set(value, data) : this.replacing(extent, flowText(data));
  }

  private replacing(extent: Extent, text: string): Edit | undefined {
    const written = this.writtenFor(extent);
    return written && splice(written.span, text);
  }

  private rewriting({ node }: Entry, word: string, replacement: string): Edit | undefined {
    const at = indexOfWord(this.edit.document.text.slice(node.start, node.end), word);
    const own = this.writtenFor({ start: node.start + at, end: node.start + at + word.length });
    const span = (own ?? this.writtenFor(node))?.span;
    const found = span ? indexOfWord(span.document.text.slice(span.start, span.end), word) : -1;
    if (!span || at < 0 || found < 0) return undefined;
    return splice({ ...span, start: span.start + found, end: span.start + found + word.length }, replacement);
  }

  /** The written value of an entry: by its key, or for a list item by its scalar or the keys in it. */
  private valueOf(entry: Entry): Value | undefined {
    const { key, node } = entry;
    if (typeof key === "string") {
      const written = this.writtenFor({ start: entry.start, end: entry.keyEnd });
      return written?.on === "key" ? written.value : undefined;
    }
    if (node.kind !== "scalar") return this.holderOf(node.entries);
    // A template may print an item for each key of a map.
    return this.writtenFor(node)?.value;
  }

  private holderOf(entries: Entry[]): Value | undefined {
    const holder = entries.map((entry) => this.valueOf(entry)?.parent).find(Boolean);
    if (!holder?.isConditional) return holder;
    // A loop over a map may print this item, as `name` and `value`. The map's entry is then where the item was written.
    const sources = entries.flatMap(({ node }) => (node.kind === "scalar" && this.writtenFor(node)) || []);
    return sources.find(({ on, span }) => on === "key" && span.path !== holder.source.path)?.value;
  }

  /** The written place, filled or not, that a path of the expanded document comes from. */
  private valueFor(path: Path): Value | undefined {
    const entries = entriesAlong(this.edit.document.root, path);
    const last = entries.at(-1);
    if (!last) return undefined;
    const rest = path.slice(entries.length);
    if (rest.length === 0 && this.edit.op !== "append") return this.valueOf(last);
    const holder = last.node.kind === "scalar" ? undefined : this.holderOf(last.node.entries);
    return (holder ?? this.valueOf(last))?.child(...rest);
  }
}

const startOf = (edit: Edit): number => (edit.op === "splice" ? edit.start : -1);

/** A fix of an expanded object, with its edits where the values were written. It has none if that cannot be told. */
export function carriedFix(analysis: Analysis, rendered: Rendered, fix: Fix): Fix {
  const carried = fix.edits.map((edit) =>
    edit.path === rendered.file.path ? new Carrier(analysis, rendered, edit).carried() : undefined,
  );
  // Offsets hold only while nothing before them has changed.
  const edits = carried.every((edit) => edit !== undefined) ? carried.toSorted((a, b) => startOf(b) - startOf(a)) : [];
  return { ...fix, edits, intended: fix.edits, isCarried: true };
}
