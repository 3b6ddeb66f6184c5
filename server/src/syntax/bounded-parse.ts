import { Composer, type CST, type Document, Lexer, Parser, YAMLParseError } from "yaml";
import { LIMITS, LimitPassed } from "../base/limits";

type Options = ConstructorParameters<typeof Composer>[0];
type Watch = (lexeme: string, parser: Parser) => void;

/** The library's first stage does not recurse, so it can be watched and stopped before the second overflows. */
function syntaxOf(text: string, watch: Watch): CST.Token[] {
  const parser = new Parser();
  const syntax: CST.Token[] = [];
  for (const lexeme of new Lexer().lex(text)) {
    watch(lexeme, parser);
    for (const finished of parser.next(lexeme)) syntax.push(finished);
    // The stack also holds the document, and the scalar in hand.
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
