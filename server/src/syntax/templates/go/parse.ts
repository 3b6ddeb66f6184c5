import { closest } from "../../../base/similar";
import { didYouMean, quote } from "../../../base/wording";
import { scan, TemplateProblem, type Token } from "./tokens";

const GO_FUNCTIONS = "and call eq ge gt html index js le len lt ne not or print printf println slice urlquery".split(
  " ",
);
const CONSTANTS = ["true", "false", "nil"];

/** Text, or an action, that is outside every `if`, `range` and `with`. */
interface Piece {
  text?: string;
  /** What it reads, such as `.cluster.name`. */
  fields: string[];
}

interface Block {
  keyword: string;
  hasElse: boolean;
  variables: string[];
}

const unexpected = ({ text }: Token): TemplateProblem =>
  new TemplateProblem(
    `${quote(text)} is out of place.${text === "=" ? " There are no operators; compare with eq." : ""}`,
  );

/** Follows the grammar of Go's text/template, and throws at the first fault. */
class Parser {
  readonly pieces: Piece[] = [];
  private readonly blocks: Block[] = [];
  private readonly variables = ["$"];
  private tokens: Token[] = [];

  constructor(private readonly functions: string[]) {}

  parse(source: string): void {
    for (const part of scan(source)) {
      const isText = typeof part === "string";
      const fields = isText ? [] : part.filter(({ kind, joined }) => kind === "field" && !joined);
      if (this.blocks.length === 0) {
        this.pieces.push({ text: isText ? part : undefined, fields: fields.map(({ text }) => text) });
      }
      if (!isText) this.action(part);
    }
    const open = this.blocks.at(-1);
    if (open) throw new TemplateProblem(`{{ ${open.keyword} }} has no {{ end }}.`);
  }

  private take(...texts: string[]): string | undefined {
    return texts.includes(this.tokens[0]?.text ?? "") ? this.tokens.shift()?.text : undefined;
  }

  private action(tokens: Token[]): void {
    this.tokens = tokens;
    const keyword = this.take("if", "range", "with", "define", "block", "template", "else", "end", "break", "continue");
    if (keyword === "end") {
      if (!this.blocks.pop()) throw new TemplateProblem("an {{ end }} has nothing to close.");
    } else if (keyword === "else") this.otherwise();
    else if (keyword === "break" || keyword === "continue") {
      if (!this.blocks.some((block) => block.keyword === "range")) {
        throw new TemplateProblem(`{{ ${keyword} }} is outside a range.`);
      }
    } else this.opening(keyword);
    if (this.tokens[0]) throw unexpected(this.tokens[0]);
  }

  private opening(keyword: string | undefined): void {
    const isNamed = keyword === "define" || keyword === "block" || keyword === "template";
    if (isNamed && !/^["`]/.test(this.tokens.shift()?.text ?? "")) {
      throw new TemplateProblem(`{{ ${keyword} }} needs a name in quotes.`);
    }
    if (keyword && keyword !== "template") this.blocks.push({ keyword, hasElse: false, variables: [] });
    if (keyword !== "define" && (keyword !== "template" || this.tokens.length > 0)) this.pipeline();
  }

  private otherwise(): void {
    const block = this.blocks.at(-1);
    if (!block || block.hasElse) throw new TemplateProblem("an {{ else }} has no {{ if }} of its own.");
    if (block.keyword !== "range" && this.take(block.keyword)) this.pipeline();
    else block.hasElse = true;
  }

  private declarations(): void {
    const count = this.tokens[1]?.text === "," && this.blocks.at(-1)?.keyword === "range" ? 3 : 1;
    if (this.tokens[0]?.kind !== "variable" || !/^:?=$/.test(this.tokens[count]?.text ?? "")) return;
    const declared = this.tokens.splice(0, count + 1).filter(({ kind }) => kind === "variable");
    (this.blocks.at(-1)?.variables ?? this.variables).push(...declared.map(({ text }) => text));
  }

  private get isAtEnd(): boolean {
    return this.tokens.length === 0 || this.tokens[0]?.text === ")";
  }

  private pipeline(): void {
    this.declarations();
    if (this.isAtEnd) throw new TemplateProblem("an action or a pair of parentheses lacks its value.");
    this.command();
    while (this.take("|") && !this.isAtEnd) {
      const [first] = this.tokens;
      if (first && (first.kind === "literal" || [".", ...CONSTANTS].includes(first.text))) throw unexpected(first);
      this.command();
    }
  }

  private command(): void {
    this.operand();
    for (let next = this.tokens[0]; next && next.text !== "|" && next.text !== ")"; next = this.tokens[0]) {
      if (next.joined) throw unexpected(next);
      this.operand();
    }
  }

  private operand(): void {
    const token = this.tokens.shift() as Token;
    const { kind, text } = token;
    if (kind === "literal" || text === "." || CONSTANTS.includes(text)) return;
    if (text === "(") {
      this.pipeline();
      if (!this.take(")")) throw new TemplateProblem("a ( is not closed.");
    } else if (kind === "mark") throw unexpected(token);
    else if (kind === "word" && !this.functions.includes(text)) {
      throw new TemplateProblem(
        `there is no function ${quote(text)}.${didYouMean(closest(text, this.functions))}`,
        text,
      );
    } else if (
      kind === "variable" &&
      ![this.variables, ...this.blocks.map(({ variables }) => variables)].flat().includes(text)
    ) {
      throw new TemplateProblem(`${quote(text)} is not declared here.`, text);
    }
    if (this.tokens[0]?.kind === "field" && this.tokens[0].joined) this.tokens.shift();
  }
}

/** Reads a Go template that has these functions besides Go's own. */
export function parseTemplate(
  source: string,
  functions: string[] = [],
): { pieces: Piece[]; problem?: TemplateProblem } {
  const parser = new Parser([...GO_FUNCTIONS, ...functions]);
  try {
    parser.parse(source);
    return { pieces: parser.pieces };
  } catch (error) {
    if (error instanceof TemplateProblem) return { pieces: [], problem: error };
    throw error;
  }
}
