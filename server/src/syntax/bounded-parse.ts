import { Composer, type CST, type Document, Lexer, Parser, YAMLParseError } from "yaml";
import { LIMITS, LimitPassed } from "../base/limits";

type Options = ConstructorParameters<typeof Composer>[0];

/** The library's first stage does not recurse, so it can be watched and stopped before the second overflows. */
function syntaxOf(text: string): { syntax: CST.Token[]; tokens: number } {
  const parser = new Parser();
  const syntax: CST.Token[] = [];
  let [tokens, emptyLines, previous] = [0, 0, ""];
  for (const lexeme of new Lexer().lex(text)) {
    for (const finished of parser.next(lexeme)) syntax.push(finished);
    if (lexeme === "\n" && previous === "\n") emptyLines++;
    previous = lexeme;
    if (++tokens > LIMITS.documentTokens) throw new LimitPassed("documentTokens");
    // The stack also holds the document, and the scalar in hand.
    if (parser.stack.length > LIMITS.nesting + 2) throw new LimitPassed("nesting", parser.offset - 1);
  }
  // Masking makes empty lines by the character, and they cause no further work.
  return { syntax: [...syntax, ...parser.end()], tokens: tokens - emptyLines };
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
