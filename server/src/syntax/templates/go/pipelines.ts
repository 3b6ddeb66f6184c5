import { quote } from "../../../base/wording";
import type { Extent } from "../../text";
import { readNumber, readString } from "./literals";
import type { Tag, Token } from "./tokens";
import type { Command, GoTemplate, Name, Operand, Pipeline } from "./tree";

const CONSTANTS = new Map([
  ["true", true],
  ["false", false],
  ["nil", null],
]);
const KEYWORDS = new Set("if range with define block template else end".split(" "));
const DEEPEST = 200;

/** Reads the tokens of one tag. Only its first fault is reported, since the rest may follow from it. */
export class TagReader {
  private index = 0;
  private depth = 0;
  private hasFailed = false;

  constructor(
    readonly tag: Tag,
    private readonly template: GoTemplate,
  ) {
    if (tag.problem) this.fail(tag.problem.message, tag.problem);
  }

  fail(message: string, { start, end }: Extent = this.tag, part?: string): void {
    if (!this.hasFailed) this.template.problems.push({ start, end, message, part });
    this.hasFailed = true;
  }

  private unexpected(token: Token): void {
    const hint = token.text === "=" ? " There are no operators; compare with eq." : "";
    this.fail(`${quote(token.text)} is out of place.${hint}`, token);
  }

  get next(): Token | undefined {
    return this.tag.tokens[this.index];
  }

  private get reached(): number {
    return this.tag.tokens[this.index - 1]?.end ?? this.tag.start;
  }

  take(...texts: string[]): string | undefined {
    return texts.includes(this.next?.text ?? "") ? this.tag.tokens[this.index++]?.text : undefined;
  }

  finish(): void {
    if (this.next) this.unexpected(this.next);
  }

  /** The name after `define`, `block` or `template`. */
  name(keyword: string): string {
    if (this.next?.kind === "string") return this.string(this.tag.tokens[this.index++] as Token);
    this.fail(`{{ ${keyword} }} needs a name in quotes.`);
    return "";
  }

  private string(token: Token): string {
    const value = readString(token.text);
    if (value === undefined) this.fail("a backslash in a string must be doubled.", token, token.text);
    return value ?? "";
  }

  /** `scope` lists the variables in view, and gains those that the pipeline declares. */
  pipeline(scope: string[], mayDeclareTwo = false): Pipeline {
    const start = this.next?.start ?? this.reached;
    const pipeline: Pipeline = { kind: "pipeline", start, end: start, variables: [], assigns: false, commands: [] };
    const { tokens } = this.tag;
    const count = mayDeclareTwo && tokens[this.index + 1]?.text === "," ? 3 : 1;
    const sign = tokens[this.index + count]?.text;
    if (this.next?.kind === "variable" && (sign === ":=" || sign === "=")) {
      const declared = tokens.slice(this.index, this.index + count).filter(({ kind }) => kind === "variable");
      pipeline.variables = declared.map(({ text }) => text);
      pipeline.assigns = sign === "=";
      if (pipeline.assigns && tokens[this.index + count]?.joined) this.fail("a space must come before =.");
      scope.push(...pipeline.variables);
      this.index += count + 1;
    }
    if (!this.next || this.next.text === ")") this.fail("an action or a pair of parentheses lacks its value.");
    for (let first = this.next; first && first.text !== ")"; first = this.next) {
      const command = this.command(scope);
      const kind = command?.operands[0].kind;
      if (!command || (pipeline.commands.length > 0 && (kind === "literal" || kind === "dot"))) this.unexpected(first);
      if (command) pipeline.commands.push(command);
      this.take("|");
    }
    pipeline.end = Math.max(start, this.reached);
    return pipeline;
  }

  private command(scope: string[]): Command | undefined {
    const operands: Operand[] = [];
    const start = this.next?.start ?? 0;
    for (let token = this.next; token && token.text !== "|" && token.text !== ")"; token = this.next) {
      if (operands.length > 0 && token.joined) this.unexpected(token);
      const operand = this.operand(token, scope);
      if (operand) operands.push(operand);
    }
    return operands.length > 0 ? { start, end: this.reached, operands: operands as Command["operands"] } : undefined;
  }

  private operand(token: Token, scope: string[]): Operand | undefined {
    const { start } = token;
    const fields: Name[] = [];
    const addField = ({ text, start, end }: Token): number =>
      fields.push({ name: text.slice(1), start: start + 1, end });
    this.index++;
    if (token.kind === "field") addField(token);
    const base = token.kind === "field" ? ({ kind: "dot", start, end: start + 1 } as const) : this.term(token, scope);
    if (!base || base.kind === "literal" || token.text === ".") return base;
    for (; this.next?.kind === "field" && this.next.joined; this.index++) addField(this.next);
    return fields.length > 0 ? { kind: "chain", start, end: this.reached, base, fields } : base;
  }

  private term(token: Token, scope: string[]): Operand | undefined {
    const { kind, text, start, end } = token;
    const constant = CONSTANTS.get(text);
    if (constant !== undefined) return { kind: "literal", start, end, value: constant };
    if (text === ".") return { kind: "dot", start, end };
    if (kind === "string") return { kind: "literal", start, end, value: this.string(token) };
    if (kind === "number") {
      const value = readNumber(text);
      if (value === undefined) this.fail(`${quote(text)} is not a number or a character.`, token, text);
      return { kind: "literal", start, end, value: value ?? 0n };
    }
    if (kind === "variable") {
      if (!scope.includes(text)) this.fail(`${quote(text)} is not declared here.`, token, text);
      return { kind: "variable", start, end, name: text };
    }
    if (kind === "word" && !KEYWORDS.has(text)) {
      const call = { kind: "function", start, end, name: text } as const;
      this.template.calls.push(call);
      return call;
    }
    if (text !== "(" || this.depth >= DEEPEST) {
      this.unexpected(token);
      return undefined;
    }
    this.depth++;
    const inner = this.pipeline(scope);
    this.depth--;
    if (!this.take(")")) this.fail("a ( is not closed.", token);
    return inner;
  }
}
