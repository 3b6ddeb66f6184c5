import { CST, type Parser } from "yaml";
import { refused, type SyntaxProblem } from "./problem";
import { columnAt, type Extent, lineEnd } from "./text";

const CONTROL_CHARACTER = /[^\t\n\r -~\u0085\u00A0-\uFFFD]/g;
const ESCAPE = /\\(?:u[dD][89abAB]..\\u[dD][c-fC-F]..|u[dD][89a-fA-F]..|[^])/g;

const extentOf = (start: number, { length }: string): Extent => ({ start, end: start + length });

/** Reports the first control character on each line. */
function controlCharactersIn(yaml: string): SyntaxProblem[] {
  let done = 0;
  return [...yaml.matchAll(CONTROL_CHARACTER)].flatMap(({ 0: character, index }) => {
    if (index < done) return [];
    done = lineEnd(yaml, index);
    const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
    const advice = "Remove it, or write it as an escape in double quotes";
    return refused(extentOf(index, character), `the control character U+${code}`, advice);
  });
}

/**
 * Watches the lexemes of a document for what YAML 1.2 allows and Go's reader (sigs.k8s.io/yaml), which follows YAML 1.1,
 * refuses. Each case was measured on that reader.
 */
export class GoRefusals {
  readonly problems: SyntaxProblem[];
  /** The type of the last lexeme that was not white space. */
  private last: string | null = null;
  private isOnNewLine = true;
  private expectsScalar = false;

  constructor(private readonly yaml: string) {
    this.problems = controlCharactersIn(yaml);
  }

  /** To be called before the parser is given the lexeme. */
  see(lexeme: string, parser: Parser): void {
    const type = this.expectsScalar ? this.scalarTypeIn(parser) : CST.tokenType(lexeme);
    this.expectsScalar = type === "scalar";
    if (type === "scalar" || type === "doc-mode") return;
    if (type === "newline") this.isOnNewLine = true;
    else if (type === "space") this.seeSpace(lexeme, parser);
    else {
      this.seeContent(type, lexeme, parser);
      this.last = type;
      this.isOnNewLine = type === "block";
    }
  }

  private scalarTypeIn({ stack }: Parser): "block" | "plain" {
    return stack.at(-1)?.type === "block-scalar" ? "block" : "plain";
  }

  private isInFlow({ stack }: Parser): boolean {
    return stack.some((token) => token.type === "flow-collection" && token.end.length === 0);
  }

  private refuseTab(start: number, space: string): void {
    const at = extentOf(start, space);
    const mend = { ...at, title: "Use spaces", text: space.replaceAll("\t", " ") };
    this.problems.push(refused(at, "a tab here", "Use spaces", mend));
  }

  /**
   * Go refuses a tab in indentation or after a dash. The exceptions are inside brackets, and on a line that may
   * continue unquoted text.
   */
  private seeSpace(space: string, parser: Parser): void {
    const tab = space.indexOf("\t");
    if (tab < 0 || !(this.isOnNewLine || this.last === "seq-item-ind" || this.last === "explicit-key-ind")) return;
    const block = parser.stack.findLast((token) => token.type === "block-map" || token.type === "block-seq");
    const isRefused =
      this.last === "plain"
        ? columnAt(this.yaml, parser.offset + tab) <= (block?.indent ?? -1)
        : !this.isInFlow(parser);
    if (isRefused) this.refuseTab(parser.offset, space);
  }

  private seeContent(type: string | null, lexeme: string, parser: Parser): void {
    const { offset } = parser;
    if (type === "plain") {
      if ((lexeme.startsWith(":") || lexeme.indexOf("?") > 0) && this.isInFlow(parser))
        this.refuseInFlow(offset, this.yaml.slice(offset, offset + lexeme.length));
    } else if (type === "double-quoted-scalar") {
      if (lexeme.includes("\\")) this.seeEscapes(offset, lexeme);
    } else if (type === "map-value-ind") {
      if (this.last === "plain" && /[[{]/.test(this.yaml[offset + 1] ?? "")) this.refuseTightColon(offset);
    } else if (type === "block") {
      this.seeBlock(lexeme, parser);
    } else if (type === "anchor" && !/^&[\w-]+$/.test(lexeme)) {
      this.problems.push(refused(extentOf(offset, lexeme), "this anchor's name", "Use only letters, digits, - and _"));
    } else if (type === "directive-line" && !/^%(?:YAML\s+1\.1|TAG)\b/.test(lexeme)) {
      this.problems.push(refused(extentOf(offset, lexeme), "any directive but %YAML 1.1 and %TAG", "Remove the line"));
    }
  }

  private refuseInFlow(start: number, text: string): void {
    const at = extentOf(start, text);
    const what = `unquoted text that ${text.startsWith(":") ? "starts with a colon" : "holds a question mark"} inside brackets`;
    this.problems.push(
      refused(at, what, "Put it in quotes", {
        ...at,
        title: "Quote the value",
        text: `'${text.replaceAll("'", "''")}'`,
      }),
    );
  }

  private refuseTightColon(start: number): void {
    const at = extentOf(start, ":");
    const title = "Add a space";
    this.problems.push(refused(at, "a bracket straight after an unquoted key", title, { ...at, title, text: ": " }));
  }

  private seeEscapes(offset: number, quoted: string): void {
    for (const { 0: sequence, index } of quoted.matchAll(ESCAPE)) {
      if (sequence.length === 2 && sequence !== "\\/") continue;
      const at = extentOf(offset + index, sequence);
      const what = sequence === "\\/" ? "an escaped slash" : "an escape for half of a character";
      const text = /^\\(?:\/|u[\da-f]{4}\\u[\da-f]{4})$/i.test(sequence) && (JSON.parse(`"${sequence}"`) as string);
      const title = "Write the character itself";
      this.problems.push(refused(at, what, title, text ? { ...at, title, text } : undefined));
    }
  }

  /** Unless its header states the indentation, a block's text cannot start with a tab. */
  private seeBlock(body: string, { offset, stack }: Parser): void {
    const lead = /^[ \r\n]*(?=\t)/.exec(body)?.[0];
    const block = stack.at(-1) as CST.BlockScalar;
    if (lead === undefined || /\d/.test((block.props[0] as CST.SourceToken).source)) return;
    const advice = "Remove it, or state the indentation, as in |2";
    this.problems.push(refused(extentOf(offset + lead.length, "\t"), "a tab at the start of a block of text", advice));
  }
}
