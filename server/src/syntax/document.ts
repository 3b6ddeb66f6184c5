import { isMap, isScalar, type ParsedNode, type YAMLError } from "yaml";
import { LimitPassed } from "../base/limits";
import { type Accident, mergeConflictIn, oddIndentationIn } from "./accidents";
import { parseLeniently } from "./lenient";
import type { Node } from "./nodes";
import type { SyntaxProblem } from "./problem";
import { branchNumbering, hideVersionBranches, holesBeforeElse, markHole } from "./templates/holes";
import { placeholdersOf } from "./templates/literal";
import { blanked, type Masked, mask } from "./templates/mask";
import type { Placeholder } from "./templates/placeholders";
import { applySplices, type Extent, indentOf, lineAt, lineEnd, lineStart, nextLineStart } from "./text";
import { TreeBuilder } from "./tree";

/** One `---` document. Offsets count from its own start, so it stays valid while the rest of the file changes. */
export interface Document {
  /** With its leading `---` line, if it has one. */
  text: string;
  /** Undefined where there is nothing but comments. */
  root: Node | undefined;
  problems: SyntaxProblem[];
  placeholders: Placeholder[];
  /** The placeholders that shape the document rather than fill in a value. */
  structural: Placeholder[];
  /** Too broken for anything but its syntax problems to be trusted. */
  unreadable: boolean;
  /** The characters that its aliases stand for. */
  aliasedText: number;
}

const RECOVERY_ATTEMPTS = 4;

/** The line that an error is on, without its indentation. */
function faultyLine(yaml: string, { pos: [start], code, message }: YAMLError): Extent {
  // A quote that never closes is reported where the text runs out.
  const quote = /^Missing closing (["'])quote/.exec(message)?.[1];
  const blamed = quote ? yaml.lastIndexOf(quote, start) : Math.min(start, yaml.trimEnd().length);
  const line = lineAt(yaml, blamed);
  const first = lineStart(yaml, blamed);
  // To YAML a no-break space or a byte order mark is content, so a line of nothing else can be at fault.
  if (line.trim() === "") return { start: first, end: first + line.length };
  return { start: first + (code === "TAB_AS_INDENT" ? 0 : indentOf(line)), end: first + line.trimEnd().length };
}

const lineAround = (text: string, { start }: Extent): Extent => ({
  start: lineStart(text, start),
  end: lineEnd(text, start),
});

function withDeeperLines(yaml: string, line: Extent): Extent {
  const indent = indentOf(lineAt(yaml, line.start));
  let end = lineEnd(yaml, line.start);
  for (let at = nextLineStart(yaml, end); at < yaml.length; at = nextLineStart(yaml, at)) {
    const next = lineAt(yaml, at);
    if (next.trim() !== "" && indentOf(next) <= indent) break;
    end = lineEnd(yaml, at);
  }
  return { start: lineStart(yaml, line.start), end };
}

/**
 * Whether a line that does not parse holds a template's tag or stands next to one, so that it may be valid once
 * rendered.
 */
function mayRenderWell(text: string, { structural }: Masked, placeholders: Placeholder[], line: Extent): boolean {
  const isBlank = (start: number, end: number): boolean => text.slice(start, end).trim() === "";
  return (
    structural.some((tag) => (tag.end <= line.start ? isBlank(tag.end, line.start) : isBlank(line.end, tag.start))) ||
    placeholders.some((tag) => tag.syntax === "braces" && tag.start < line.end && tag.end > line.start)
  );
}

/**
 * An offset that is rendered whenever the object is. `metadata` is preferred, since `apiVersion` and `kind` may stand
 * in an `if` of their own.
 */
function anchorOf(root: ParsedNode): number {
  const keys = isMap(root) ? root.items.map(({ key }) => key) : [];
  return (keys.find((key) => isScalar(key) && key.value === "metadata") ?? root).range[0];
}

function readDocument(text: string): Document {
  const placeholders = placeholdersOf(text);
  const masked = mask(text, placeholders);
  const { holes, structural } = masked;
  const problems: SyntaxProblem[] = [];
  let { yaml } = masked;
  let parsed = parseLeniently(yaml);
  for (let attempt = 0; attempt < RECOVERY_ATTEMPTS && parsed.contents; attempt++) {
    const [error] = parsed.errors;
    if (!error) break;
    const line = faultyLine(yaml, error);
    // Only the first error is reported: later ones may be caused by leaving out the first broken line.
    if (attempt === 0 && !mayRenderWell(text, masked, placeholders, line)) {
      problems.push({ ...line, code: error.code, message: error.message });
    }
    holes.push({ offset: line.start });
    yaml = applySplices(yaml, [blanked(withDeeperLines(yaml, line))]);
    parsed = parseLeniently(yaml);
  }

  problems.push(
    ...parsed.refusals.filter((refusal) => !mayRenderWell(text, masked, placeholders, lineAround(text, refusal))),
  );

  const builder = new TreeBuilder(yaml, placeholders, branchNumbering(placeholders));
  const built = parsed.contents && builder.build(parsed.contents, anchorOf(parsed.contents));
  const root = built && built.start < built.end ? built : undefined;
  for (const hole of [...holes, ...holesBeforeElse(text, yaml, structural)]) markHole(text, root, hole);
  hideVersionBranches(root);
  // An alias may seem to have no anchor only because the anchor is on a left-out line, or a template writes it.
  if (holes.length === 0) problems.push(...builder.problems);
  const unreadable = root !== undefined && parsed.errors.length > 0;
  return { text, root, problems, placeholders, structural, unreadable, aliasedText: builder.aliasedText };
}

/** A document that is left unread, by choice or because it passes a limit. */
export function unreadDocument(text: string, passed?: LimitPassed): Document {
  const unread = {
    text,
    root: undefined,
    problems: [],
    placeholders: [],
    structural: [],
    unreadable: false,
    aliasedText: 0,
  };
  if (!passed) return unread;
  const start = passed.offset;
  const problem = { start, end: lineEnd(text, start), code: "LIMIT", message: passed.message };
  return { ...unread, problems: [problem], unreadable: true };
}

/** The parser does not take a carriage return alone for a line break. */
function withoutLineFeeds(text: string): Document {
  const problem = { start: 0, end: text.indexOf("\r"), code: "CARRIAGE_RETURN", message: "No line feeds." };
  return { ...unreadDocument(text), problems: [problem], unreadable: true };
}

function readRepaired(text: string, { problem, repaired }: Accident): Document {
  const document = readDocument(repaired);
  return { ...document, text, problems: [problem, ...document.problems] };
}

/** Never throws. A line that does not parse is reported and left out, so the rest is still understood. */
export function parseDocument(text: string): Document {
  if (!text.includes("\n") && /\r./.test(text)) return withoutLineFeeds(text);
  try {
    const conflict = mergeConflictIn(text);
    // The first side of a merge conflict is still read, so that references from other files find the object.
    if (conflict) return { ...readRepaired(text, conflict), problems: [conflict.problem], unreadable: true };
    const document = readDocument(text);
    const indentation = oddIndentationIn(text, document.root);
    return indentation ? readRepaired(text, indentation) : document;
  } catch (error) {
    if (error instanceof LimitPassed) return unreadDocument(text, error);
    throw error;
  }
}
