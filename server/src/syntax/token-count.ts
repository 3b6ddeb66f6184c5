import { isLong, LIMITS, LimitPassed } from "../base/limits";
import { NestingMeter } from "./nesting-meter";
import { PLACEHOLDER } from "./templates/placeholders";
import { columnAt } from "./text";

/** Bounds a pattern's stack, so a long line takes several matches. */
const MOST_REPEATS = 500;

/** A scalar's text within one line. A placeholder is part of it, whatever signs it holds. */
const runOf = (common: string, rare: string): RegExp =>
  new RegExp(`(?:${common}+|${PLACEHOLDER.source}|${rare}){1,${MOST_REPEATS}}`, "my");

const PLAIN = runOf(String.raw`[^\s:{$%]`, String.raw`[^ \t\r\n:]|:(?=\S)|[ \t]+(?=[^\s#:]|:\S)`);
const PLAIN_IN_FLOW = runOf(
  String.raw`[^\s:$%,[\]{}]`,
  String.raw`[^ \t\r\n:,[\]{}]|:(?=[^\s,[\]{}])|[ \t]+(?=[^\s#:,[\]{}]|\{\{)`,
);
const DOUBLE_QUOTED = runOf(String.raw`[^"\\\n{$]`, String.raw`[{$]|\\.?`);
const SINGLE_QUOTED = runOf(String.raw`[^'\n{$]`, "[{$]|''");
const REST_OF_LINE = /[^\n]+/y;
const TAGS = new RegExp(String.raw`(?:[ \t]*(?:${PLACEHOLDER.source})){1,${MOST_REPEATS}}`, "my");
const TO_LINE_END = /[ \t]*$/my;
const TO_NEXT_TEXT = /[ \t\r]*\n\s*/y;
const NODE_PROPERTY = /[&*!][^\s,[\]{}]*|^---(?!\S)/my;

/** The lexer puts a marker before the text. */
const PLAIN_TOKENS = 2;
/** The header, the marker and the text. The header's line break stands for the last one, which is in the text. */
const BLOCK_TOKENS = 3;

const isBlank = (char = "\n"): boolean => char === " " || char === "\n" || char === "\r" || char === "\t";

/** Steps over a document as the parser's lexer would once the placeholders are masked. Each step gives its tokens. */
class TokenCounter {
  private at = 0;
  private lineStart = 0;
  /** Where this line's key would start. */
  private head = -1;
  /** The column of the last key or dash. Its value goes on over the lines that are indented further. */
  private parent = -1;
  private readonly meter = new NestingMeter();

  constructor(private readonly text: string) {}

  count(): number {
    let tokens = 0;
    while (this.at < this.text.length) {
      tokens += this.next();
      if (tokens > LIMITS.documentTokens) throw new LimitPassed("documentTokens");
    }
    return tokens + this.meter.aliasedText;
  }

  private skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  private next(): number {
    const { at, text, meter } = this;
    const char = text[at] as string;
    switch (char) {
      case " ":
      case "\t":
        while (text[this.at] === " " || text[this.at] === "\t") this.at++;
        return 1;
      case "\r":
      case "\n":
        this.lineStart = ++this.at;
        return char === "\n" ? 1 : 0;
      case "#":
        return Number(this.skip(REST_OF_LINE));
    }
    if (this.head < this.lineStart) {
      this.head = at;
      if (meter.isInAnchor) meter.keyMayStart();
    }
    const column = this.head - this.lineStart;
    if (column <= this.parent && this.head === at) meter.brackets = 0;
    const isSign = char === "-" || char === ":" || char === "?";
    if (!isSign || !(text[at + 1] === " " || this.isIndicator(char))) {
      const tokens = this.value(char);
      if (meter.isInAnchor && this.isSurelyValue(char, at)) meter.value(at, this.at);
      return tokens;
    }
    if (meter.brackets > 0) meter.flowSign(at, 0);
    else {
      this.parent = column;
      meter.blockEntry(this.head, column, char === "-");
      if (meter.isInAnchor) meter.value(at, at + 1);
    }
    if (this.head === at) this.head = -1;
    this.at++;
    return 1;
  }

  /** JSON needs no space after a key. */
  private isIndicator(char: string): boolean {
    const { at, text } = this;
    return isBlank(text[at + 1]) || (char === ":" && `"']}`.includes(text[at - 1] ?? " "));
  }

  /** What starts a line with the sign of a tag may be a line of tags. */
  private isSurelyValue(char: string, at: number): boolean {
    return !",&*!".includes(char) && !(this.head === at && "{$%".includes(char));
  }

  private property(char: string): number | undefined {
    const { at, text, meter } = this;
    if (!this.skip(NODE_PROPERTY)) return undefined;
    if (char === "&") meter.anchor(text.slice(at + 1, this.at), at);
    if (char === "*") meter.alias(text.slice(at + 1, this.at), at);
    return 1;
  }

  private value(char: string): number {
    switch (char) {
      case "{":
        return this.tags() ?? this.bracket(1);
      case "$":
      case "%":
        return this.tags() ?? this.plain();
      case "[":
        return this.bracket(1);
      case "]":
      case "}":
        return this.bracket(-1);
      case ",":
        return this.bracket(0);
      case '"':
      case "'":
        return this.quoted(char);
      case "|":
      case ">":
        this.skipScalar(REST_OF_LINE);
        return BLOCK_TOKENS;
      case "&":
      case "*":
      case "!":
      case "-":
        return this.property(char) ?? this.plain();
      default:
        return this.plain();
    }
  }

  private tags(): number | undefined {
    const { at, text, lineStart } = this;
    if (!this.skip(TAGS)) return undefined;
    // A line of nothing but tags is masked with a line break for each character. Its indentation has been counted.
    const fillsLine = this.head === at && text.slice(lineStart, at).trim() === "" && this.skip(TO_LINE_END);
    return fillsLine ? this.at - lineStart - Number(at > lineStart) : this.restOfPlain();
  }

  private bracket(deeper: number): number {
    this.meter.flowSign(this.at++, deeper);
    return 1;
  }

  private quoted(quote: string): number {
    this.at++;
    this.skipScalar(quote === '"' ? DOUBLE_QUOTED : SINGLE_QUOTED);
    if (this.text[this.at] === quote) this.at++;
    return 1;
  }

  private plain(): number {
    this.at++;
    return this.restOfPlain();
  }

  private restOfPlain(): number {
    this.skipScalar(this.meter.brackets > 0 ? PLAIN_IN_FLOW : PLAIN, true);
    return PLAIN_TOKENS;
  }

  private skipScalar(run: RegExp, isPlain = false): void {
    for (;;) {
      const start = this.at;
      if (this.skip(run) && this.at - start >= MOST_REPEATS) continue;
      const end = this.at;
      if (isBlank(this.text[end]) && this.goesOn(isPlain)) continue;
      this.at = end;
      return;
    }
  }

  /** Whether a scalar has another line. One of nothing but tags does not end it, whatever its indentation. */
  private goesOn(isPlain: boolean): boolean {
    const { text } = this;
    while (this.skip(TO_NEXT_TEXT)) {
      const char = text[this.at] ?? "#";
      const isDeeper = columnAt(text, this.at) > this.parent;
      if (isDeeper && !isPlain) return true;
      const isTagLine = "{$%".includes(char) && this.skip(TAGS) && this.skip(TO_LINE_END);
      if (!isTagLine) return isDeeper && !(this.meter.brackets > 0 ? "#,]}" : "#").includes(char);
    }
    return false;
  }
}

/** A document's YAML tokens with aliases expanded, or the limit that it passes, at a small part of the cost of lexing it. */
export function countTokens(text: string): number | LimitPassed {
  try {
    return new TokenCounter(text).count();
  } catch (error) {
    if (error instanceof LimitPassed) return error;
    throw error;
  }
}

/** The limit that a long document is seen to pass without parsing it. */
export function limitSeenIn(text: string): LimitPassed | undefined {
  const count = isLong(text.length) && countTokens(text);
  return count instanceof LimitPassed ? count : undefined;
}
