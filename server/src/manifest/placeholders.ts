import type { Extent } from "./text";

export interface Placeholder extends Extent {
  syntax: "dollar" | "braces";
  /** Whether it prints something, prints nothing, or opens, divides or closes a conditional part. */
  role: "output" | "silent" | "open" | "else" | "close";
}

const DOLLAR = String.raw`\$\{(?:[^{}\n]|\{(?:[^{}\n]|\{[^{}\n]*\})*\})*\}`;
const GO_COMMENT = String.raw`\{\{-?\s*/\*[^]{0,8000}?\*/\s*-?\}\}`;
const ACTION = String.raw`\{\{(?:"(?:[^"\\\n]|\\.)*"|${"`[^`]{0,2000}`"}|(?!\{\{|\}\})[^"${"`"}]){0,2000}\}\}`;
const JINJA = String.raw`\{%[^%]{0,2000}%\}|\{#[^#]{0,8000}#\}`;
const TERRAFORM = String.raw`%\{~?\s*(?:if|else|endif|for|endfor)\b[^}\n]*\}`;
const PLACEHOLDER = new RegExp([DOLLAR, GO_COMMENT, ACTION, JINJA, TERRAFORM].join("|"), "g");

const GO_ROLES: Array<[RegExp, Placeholder["role"]]> = [
  [/^(?:if|range|with|define|block)\b/, "open"],
  [/^else\b/, "else"],
  [/^end\b/, "close"],
  [/^(?:\/\*|\$\w*\s*:?=|(?:fail|break|continue)\b)/, "silent"],
];

const STATEMENT_ROLES: Array<[RegExp, Placeholder["role"]]> = [
  [/^(?:if|for|macro|call)\b/, "open"],
  [/^(?:else|elif)\b/, "else"],
  [/^end(?:if|for|macro|call)\b/, "close"],
  [/^(?!include\b)/, "silent"],
];

function roleOf(source: string): Placeholder["role"] {
  if (source.startsWith("$")) return "output";
  if (source.startsWith("{#")) return "silent";
  const body = source.slice(2).replace(/^[-~+]?\s*/, "");
  const roles = source.startsWith("{{") ? GO_ROLES : STATEMENT_ROLES;
  return roles.find(([pattern]) => pattern.test(body))?.[1] ?? "output";
}

/** The tags of clusterctl, Go templates, Jinja and Terraform, in order. */
export function findPlaceholders(text: string): Placeholder[] {
  return Array.from(text.matchAll(PLACEHOLDER), ({ 0: source, index }) => ({
    start: index,
    end: index + source.length,
    syntax: source.startsWith("$") ? "dollar" : "braces",
    role: roleOf(source),
  }));
}
