import { Composer, type CST, type Document, Lexer, Parser, YAMLParseError } from "yaml";
import { LIMITS, LimitPassed } from "./limits";
import { blockParentIndent } from "./mask";
import { indentOf } from "./text";

type Options = ConstructorParameters<typeof Composer>[0];

const FIELD_LINE = /^ +(?:- )?[\w./-]+: \S/;
const FEWEST_TOKENS_PER_FIELD = 7;

/** The `key: value` lines outside block scalars. */
function countFields(text: string): number {
  let fields = 0;
  let blockParent: number | undefined;
  for (const line of text.split("\n")) {
    if (blockParent !== undefined && (indentOf(line) > blockParent || line.trim() === "")) continue;
    blockParent = /[|>]/.test(line) ? blockParentIndent(line) : undefined;
    if (FIELD_LINE.test(line)) fields++;
  }
  return fields;
}

/** Counting lines is quicker than lexing, and that many times quicker than parsing, so a huge text is refused at once. */
export function requireFewTokens(text: string): void {
  if (text.length < LIMITS.documentTokens) return;
  if (countFields(text) * FEWEST_TOKENS_PER_FIELD > LIMITS.documentTokens) throw new LimitPassed("documentTokens");
  let tokens = 0;
  for (const _ of new Lexer().lex(text)) if (++tokens > LIMITS.documentTokens) throw new LimitPassed("documentTokens");
}

/** The library's first stage does not recurse, so it can be watched and stopped before the second overflows. */
function syntaxOf(text: string): { syntax: CST.Token[]; tokens: number } {
  const parser = new Parser();
  const syntax: CST.Token[] = [];
  let tokens = 0;
  for (const lexeme of new Lexer().lex(text)) {
    for (const finished of parser.next(lexeme)) syntax.push(finished);
    if (++tokens > LIMITS.documentTokens) throw new LimitPassed("documentTokens");
    // The stack also holds the document, and the scalar in hand.
    if (parser.stack.length > LIMITS.nesting + 2) throw new LimitPassed("nesting", parser.offset - 1);
  }
  return { syntax: [...syntax, ...parser.end()], tokens };
}

/** The library's `parseDocument`, but it throws `LimitPassed` rather than run out of stack or memory. */
export function parseBounded(text: string, options: Options): { document: Document.Parsed; tokens: number } {
  const { syntax, tokens } = syntaxOf(text);
  const [first, second] = new Composer(options).compose(syntax, true, text.length);
  const document = first as Document.Parsed;
  if (second) {
    const [start, end] = second.range;
    document.errors.push(new YAMLParseError([start, end], "MULTIPLE_DOCS", "A second document starts here"));
  }
  return { document, tokens };
}
