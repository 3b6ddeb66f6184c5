import { dirname, join } from "node:path";
import { conditionsAt } from "../../syntax/templates/conditions";
import { findPlaceholders } from "../../syntax/templates/placeholders";
import { memoizeText } from "../../syntax/text";
import type { Sources } from "../../workspace/sources/sources";
import { filesIn, foldersAround } from "../folders";
import { TracedText, traceTo } from "../traced";
import type { Paste } from "./paste";

interface Literal {
  text: string;
  start: number;
}

interface Call {
  /** From the module's folder. */
  template: string;
  literals: Map<string, Literal>;
}

const FOLDERS_UP = 3;
const PATH = String.raw`\(\s*"(?:\$\{path\.(?:module|root)\}/)?([^"$\n]+)"\s*`;
/** `templatefile`, or the `template_file` data source, up to the brace that opens its variables. */
const CALL = String.raw`\btemplatefile${PATH},\s*\{|\btemplate\s*=\s*(?:"\$\{)?file${PATH}\)(?:\}")?\s*vars\s*=?\s*\{`;
const COMMENT = String.raw`#.*|//.*|/\*[^]*?(?:\*/|$)`;
const STRING = String.raw`"(?:\\.|\$\{[^{}\n]*\}|[^"\\\n])*"`;
const HEREDOC = String.raw`<<-?(?<marker>\w+)\r?\n[^]*?(?:\n\s*\k<marker>\b|$)`;
const LITERAL = String.raw`(?<=[{,\n]\s{0,80})"?([\w-]+)"?[ \t]*[=:][ \t]*(?:"([^"\\$%\n]+)"|(-?\d+(?:\.\d+)?|true|false))(?=[ \t]*(?:[,}#\r\n]|//))`;

/** The arguments that are literals, from just inside the opening brace. */
function literalsFrom(text: string, start: number): Map<string, Literal> {
  const literals = new Map<string, Literal>();
  const tokens = new RegExp([LITERAL, COMMENT, STRING, HEREDOC, String.raw`[[\]{}()]`].join("|"), "g");
  tokens.lastIndex = start;
  for (let depth = 0, token = tokens.exec(text); token && depth >= 0; token = tokens.exec(text)) {
    const [all, name, quoted, bare] = token;
    const value = quoted ?? bare;
    if (name && value && depth === 0) literals.set(name, { text: value, start: token.index + all.lastIndexOf(value) });
    depth += Number(/^[[{(]$/.test(all)) - Number(/^[\]})]$/.test(all));
  }
  return literals;
}

const callsIn = memoizeText((text): Call[] =>
  [...text.matchAll(new RegExp(`${CALL}|${COMMENT}|${STRING}`, "g"))].flatMap(
    ({ 0: all, 1: direct, 2: read, index }) => {
      const template = direct ?? read;
      return template ? { template, literals: literalsFrom(text, index + all.length) } : [];
    },
  ),
);

function callsOf(sources: Sources, file: string, template: string): Call[] {
  const text = sources.text(file) ?? "";
  return text.includes("template")
    ? callsIn(text).filter((call) => join(dirname(file), call.template) === template)
    : [];
}

/** The calls that name a template, in its own folder and those above. */
export const terraformCallsOf = (sources: Sources, template: string): Array<{ file: string; call: number }> =>
  foldersAround(sources, template, FOLDERS_UP)
    .flatMap((folder) => filesIn(sources, folder))
    .filter((file) => file.endsWith(".tf"))
    .flatMap((file) => callsOf(sources, file, template).map((_, call) => ({ file, call })));

export function terraformPastes(sources: Sources, template: string, file: string, call: number): Paste[] {
  const literals = callsOf(sources, file, template)[call]?.literals;
  const text = sources.text(template) ?? "";
  const placeholders = findPlaceholders(text);
  return placeholders.flatMap(({ start, end }) => {
    const name = text[start - 1] === "$" ? undefined : /^\$\{\s*([\w-]+)\s*\}$/.exec(text.slice(start, end))?.[1];
    const literal = name && literals?.get(name);
    if (!literal) return [];
    // A loop may bind the name anew, and a condition may be there to keep this very value out.
    if (conditionsAt({ placeholders }, start).some((tag) => text.slice(tag.start, tag.end).includes(name))) return [];
    const origin = { path: file, start: literal.start, end: literal.start + literal.text.length };
    // Fixes are written for YAML, so none may be carried into Terraform's own language.
    return { start, end, text: TracedText.of(literal.text, traceTo(origin, "derived")) };
  });
}
