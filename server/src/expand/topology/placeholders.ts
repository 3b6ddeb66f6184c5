// A user's `${VERSION}` is filled in before Cluster API sees it, so a template must not compute with its text.

import { findPlaceholders } from "../../syntax/templates/placeholders";
import { placeholderFor, TextBuilder, type Traced, TracedText, textOf } from "../traced";
import { mapLeaves } from "./data";

/** Some placeholders are known only where they start a YAML value. */
const AS_VALUE = "k: ";

const placeholdersOf = (leaf: Traced): string[] => {
  if (leaf.kind !== "scalar" || typeof leaf.value !== "string") return [];
  const text = AS_VALUE + leaf.value;
  return findPlaceholders(text).map(({ start, end }) => text.slice(start, end));
};

export const holdsPlaceholder = (traced: Traced): boolean => placeholdersOf(traced).length > 0;

/** Hides placeholders from a template as unknowns, and puts back those that it prints. */
export class Placeholders {
  private readonly hidden = new Map<string, string>();

  hide(data: Traced): Traced {
    return mapLeaves(data, (leaf) => {
      const found = placeholdersOf(leaf);
      if (leaf.kind !== "scalar" || found.length === 0) return leaf;
      let { text } = textOf(leaf);
      for (const source of found) {
        this.hidden.set(placeholderFor(source), source);
        text = text.replace(source, () => placeholderFor(source));
      }
      return { kind: "unknown", text, trace: leaf.trace };
    });
  }

  restore(output: TracedText): TracedText {
    if (this.hidden.size === 0) return output;
    const builder = new TextBuilder();
    let from = 0;
    for (const { 0: text, index: start } of output.text.matchAll(/\$\{\w+\}/g)) {
      const source = this.hidden.get(text);
      if (source === undefined) continue;
      builder.add(output.slice(from, start));
      from = start + text.length;
      builder.add(TracedText.of(source, output.originAt({ start, end: from })));
    }
    return builder.add(output.slice(from)).build();
  }
}
