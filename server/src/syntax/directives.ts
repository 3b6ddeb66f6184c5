import type { Document } from "./document";
import { isInText } from "./nodes";
import { type Extent, lineAt, lineEnd, lineStart, nextLineStart, startsLine } from "./text";

/** A `# cluster-yaml: ...` comment. */
interface Directive extends Extent {
  /** Split at spaces and commas, up to a `--` that starts a remark. */
  words: string[];
  /** The line that it applies to: its own if YAML comes before it there, else the next one that is not a comment. */
  line: Extent;
}

export const DIRECTIVE_PREFIX = "# cluster-yaml:";

const DIRECTIVE = /(?<=^|\s)#\s*cluster-yaml:(?=(.*))/g;
const cache = new WeakMap<Document, Directive[]>();

function subjectLine(text: string, comment: number): Extent {
  let at = comment;
  if (startsLine(text, comment)) {
    do at = nextLineStart(text, at);
    while (at < text.length && /^\s*(?:#|$)/.test(lineAt(text, at)));
  }
  return { start: lineStart(text, at), end: lineEnd(text, at) };
}

export function directivesOf(document: Document): Directive[] {
  let directives = cache.get(document);
  if (!directives) {
    const { text, root } = document;
    const found = text.includes("cluster-yaml:") ? [...text.matchAll(DIRECTIVE)] : [];
    const matches = found.filter(({ index }) => !isInText(text, root, index));
    let line = { start: 0, end: 0 };
    directives = matches.map(({ 0: source, 1: body = "", index }) => {
      // Consecutive comments apply to the same line, so it is searched for only once.
      if (index >= line.start) line = subjectLine(text, index);
      return {
        start: index,
        end: index + source.length + body.length,
        words: body.replace(/\s(?:--|#).*/, "").match(/[^\s,]+/g) ?? [],
        line,
      };
    });
    cache.set(document, directives);
  }
  return directives;
}
