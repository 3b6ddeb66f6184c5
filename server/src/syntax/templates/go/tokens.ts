import { quote } from "../../../base/wording";

export class TemplateProblem extends Error {
  constructor(
    message: string,
    /** The text at fault. */
    readonly part?: string,
  ) {
    super(message);
  }
}

const NAME = String.raw`[\p{L}\p{Nd}_]`;

const PATTERNS = {
  close: /\s-\}\}\s*|\}\}/y,
  space: /(?:(?!\s-\}\})\s)+/y,
  literal: /"(?:[^"\\\n]|\\.)*"|`[^`]*`|'(?:[^'\\\n]|\\.)+'|[-+]?\.?\d[\w.]*(?:(?<=[eEpP])[-+]\d+)?/y,
  field: new RegExp(String.raw`(?:\.${NAME}+)+`, "uy"),
  variable: new RegExp(String.raw`\$${NAME}*`, "uy"),
  word: new RegExp(`${NAME}+`, "uy"),
  mark: /:=|[=|(),.]/y,
};

export interface Token {
  kind: keyof typeof PATTERNS;
  text: string;
  /** No space parts it from the token before. */
  joined: boolean;
}

const KINDS = Object.keys(PATTERNS) as Array<Token["kind"]>;
const OPEN = /\{\{(-\s)?/g;
const COMMENT = /\/\*(?:(?!\*\/)[^])*\*\/(?:\s-\}\}\s*|\}\})/y;
const GOOD_ESCAPES = /\\(?:[abfnrtv\\"]|[0-7]{3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})/g;

function matchAt(pattern: RegExp, source: string, offset: number): string | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(source)?.[0];
}

function tokenAt(source: string, offset: number): Omit<Token, "joined"> {
  for (const kind of KINDS) {
    const text = matchAt(PATTERNS[kind], source, offset);
    if (text === undefined) continue;
    if (text.startsWith('"') && text.replaceAll(GOOD_ESCAPES, "").includes("\\")) {
      throw new TemplateProblem("a backslash in a string must be doubled.", text);
    }
    return { kind, text };
  }
  const [stray] = /^(?:[!<>=&]+|[^])/u.exec(source.slice(offset, offset + 3)) ?? [];
  if (stray === undefined || stray === "}" || stray === "{") throw new TemplateProblem("a {{ is not closed with }}.");
  if (/["'`]/.test(stray)) throw new TemplateProblem("a quote is not closed.");
  const hint = /^[!<>&]/.test(stray) ? " There are no operators; use eq, ne, lt, gt, and, or and not." : "";
  throw new TemplateProblem(`${quote(stray)} cannot stand in an action.${hint}`);
}

/** A template's text, and the tokens of each action between. Comments are left out. */
export function* scan(source: string): Generator<string | Token[]> {
  for (let offset = 0; offset < source.length; ) {
    OPEN.lastIndex = offset;
    const open = OPEN.exec(source);
    const text = source.slice(offset, open?.index);
    yield open?.[1] ? text.trimEnd() : text;
    if (!open) return;
    offset = open.index + open[0].length;
    const comment = matchAt(COMMENT, source, offset);
    offset += comment?.length ?? 0;
    if (comment) continue;
    const tokens: Token[] = [];
    for (let last: Token["kind"] = "space"; last !== "close"; ) {
      const token = tokenAt(source, offset);
      if (token.kind !== "space" && token.kind !== "close") tokens.push({ ...token, joined: last !== "space" });
      offset += token.text.length;
      last = token.kind;
    }
    yield tokens;
  }
}
