import { expect } from "vitest";
import { complete } from "../../server/src/features/completion";
import { hover } from "../../server/src/features/hover";
import { indented } from "../../server/src/syntax/edits/render";
import { indentOf, lineAt } from "../../server/src/syntax/text";
import { open } from "./fixture";

/** The completions at `$0`. `accept` gives the text as an editor would leave it, tab stops included. */
export function completionAt(fixture, options) {
  const { analysis, file, offset } = open(fixture, options);
  const { range, suggestions = [] } = complete(analysis, file, offset) ?? {};
  const labels = suggestions.map(({ label }) => label);
  return {
    suggestions,
    labels,
    accept: (label) => {
      expect(labels).toContain(label);
      const { snippet } = suggestions.find((suggestion) => suggestion.label === label);
      const [start, end] = [file.lines.offsetAt(range.start), file.lines.offsetAt(range.end)];
      const indent = indentOf(lineAt(file.text, start).slice(0, range.start.character));
      return file.text.slice(0, start) + indented(snippet, indent).slice(indent) + file.text.slice(end);
    },
  };
}

/** The Markdown of the hover at `$0`. */
export function hoverAt(fixture, options) {
  const { analysis, file, offset } = open(fixture, options);
  return hover(analysis, file, offset)?.markdown;
}
