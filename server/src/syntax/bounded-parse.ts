import { Composer, type CST, type Document, Lexer, Parser, YAMLParseError } from "yaml";
import { LIMITS, LimitPassed } from "../base/limits";

type Options = ConstructorParameters<typeof Composer>[0];
type Watch = (lexeme: string, parser: Parser) => void;

/**
 * Runs the library's token parser, which does not recurse, so that deep nesting is caught before the recursive stage
 * that builds nodes.
 */
function syntaxOf(text: string, watch: Watch): CST.Token[] {
  const parser = new Parser();
  const syntax: CST.Token[] = [];
  for (const lexeme of new Lexer().lex(text)) {
    watch(lexeme, parser);
    for (const finished of parser.next(lexeme)) syntax.push(finished);
    // Besides the open collections, the stack holds the document and the current scalar.
    if (parser.stack.length > LIMITS.nesting + 2) throw new LimitPassed("nesting", parser.offset - 1);
  }
  return [...syntax, ...parser.end()];
}

/** The library's `parseDocument`, but it throws `LimitPassed` rather than run out of stack. */
export function parseBounded(text: string, options: Options, watch: Watch): Document.Parsed {
  const [first, second] = new Composer(options).compose(syntaxOf(text, watch), true, text.length);
  const document = first as Document.Parsed;
  if (second) {
    const [start, end] = second.range;
    document.errors.push(new YAMLParseError([start, end], "MULTIPLE_DOCS", "A second document starts here"));
  }
  return document;
}
