import { type ParsedNode, parseDocument, visit, type YAMLError } from "yaml";
import { parseBounded } from "./bounded-parse";
import { GoRefusals } from "./go-refusals";
import { isJsonText } from "./json";
import type { SyntaxProblem } from "./problem";
import { applySplices, OTHER_LINE_BREAK, type Splice } from "./text";

interface Parsed {
  contents: ParsedNode | null;
  /** In the order of the text. */
  errors: YAMLError[];
  /** What the library takes and Go does not. */
  refusals: SyntaxProblem[];
}

const OPTIONS = { schema: "failsafe", uniqueKeys: false, keepSourceTokens: true, prettyErrors: false } as const;
const QUOTED = String.raw`"(?:[^"\\]|\\[^])*"|'(?:[^']|'')*'`;
const FLOW_TOKEN = new RegExp(String.raw`(?<=^|[\s[{,:])(?:${QUOTED})|(?<=[\s[{,])#.*|[[\]{}]`, "g");
/**
 * Matches up to the start of a quoted or bracketed value. It also matches block scalars whole, so that quotes inside
 * them are skipped.
 */
const VALUE_START =
  /^( *)(?:- +)*(?:[^\s#][^\n]*?: +)??(?:[&!]\S+ +)*(?:(?=["'[{])(?!(?:"[^"\n]*"|'[^'\n]*') *:)|[|>][-+\d]* *(?:#.*)?\r?\n(?:\1 .*\r?\n|\s*\n)*)/gm;

/** Go's parser takes a comment straight after a quote or bracket, and `\'` in double quotes. */
const isToleratedByGo = ({ code, message }: YAMLError): boolean =>
  (code === "MISSING_CHAR" && message.startsWith("Comments must be separated")) ||
  (code === "BAD_DQ_ESCAPE" && message.endsWith("\\'"));

/**
 * A quoted string or flow collection with its line breaks and comments as spaces. Undefined if it is never closed, or
 * other text follows on its line.
 */
function onOneLine(yaml: string, start: number): Splice | undefined {
  const rest = yaml.slice(start);
  const comments: Splice[] = [];
  let depth = 0;
  for (const { 0: token, index } of rest.matchAll(FLOW_TOKEN)) {
    const end = index + token.length;
    if (token.startsWith("#")) comments.push({ start: index, end, text: " ".repeat(token.length) });
    else if (token.length === 1) depth += "[{".includes(token) ? 1 : -1;
    if (depth > 0) continue;
    if (!/^[ \t]*(?:#|\r?\n|$)/.test(rest.slice(end))) return undefined;
    return { start, end: start + end, text: applySplices(rest.slice(0, end), comments).replaceAll(/[\r\n]/g, " ") };
  }
  return undefined;
}

function withValuesOnOneLine(yaml: string): string {
  const splices: Splice[] = [];
  for (const { 0: head, index } of yaml.matchAll(VALUE_START)) {
    const start = index + head.length;
    const joined = head.endsWith("\n") || index < (splices.at(-1)?.end ?? 0) ? undefined : onOneLine(yaml, start);
    if (joined) splices.push(joined);
  }
  return applySplices(yaml, splices);
}

/** To Go, a colon or dash just before a comma or a closing bracket is text, as in `[fd00::]`. */
const SIGN_AS_TEXT = /(?:(?<![\s"'\]}[{,]):|-)(?=[,\]}])/g;
/** Stand-ins for those signs, from the noncharacters that Unicode sets aside for internal use. */
const [COLON, DASH] = ["\uFDD0", "\uFDD1"];

function parseStrictly(yaml: string): Parsed {
  const shielded = yaml.replaceAll(SIGN_AS_TEXT, (sign) => (sign === ":" ? COLON : DASH));
  const refusals = new GoRefusals(yaml);
  const document = parseBounded(shielded, OPTIONS, (lexeme, parser) => refusals.see(lexeme, parser));
  if (shielded !== yaml) {
    visit(document, {
      Scalar(_, scalar) {
        scalar.source = scalar.source?.replaceAll(COLON, ":").replaceAll(DASH, "-");
      },
    });
  }
  const errors = document.errors.filter((error) => !isToleratedByGo(error)).sort((a, b) => a.pos[0] - b.pos[0]);
  return { contents: document.contents, errors, refusals: refusals.problems };
}

/** Parses as Go does, which does not mind how the later lines of a quoted string or flow collection are indented. */
export function parseLeniently(text: string): Parsed {
  if (isJsonText(text)) return { ...parseStrictly(text), errors: [], refusals: [] };
  const yaml = text.replaceAll(OTHER_LINE_BREAK, "\n");
  const strict = parseStrictly(yaml);
  const [first] = strict.errors;
  const joined = first ? withValuesOnOneLine(yaml) : yaml;
  if (!first || joined === yaml) return strict;
  const lenient = parseStrictly(joined);
  return (lenient.errors[0]?.pos[0] ?? Number.POSITIVE_INFINITY) > first.pos[0] ? lenient : strict;
}

/** The text of a quoted string, however its lines are indented. */
export const readQuoted = (source: string): string => String(parseDocument(source, OPTIONS).toJS());
