import { countUpTo, type Extent, indentOf, lineEnd, lineStart, nextLineStart } from "../text";
import { findPlaceholders, type Placeholder } from "./placeholders";

/** The instance data that cloud-init fills in on the machine, long after the API server has stored the text. */
const CLOUD_INIT =
  /^\{\{-?\s*(?:(?:ds|v1|merged_cfg|merged_system_cfg|sys_info)\s*[.[]|(?:local_hostname|instance_id)\b)/;
/** What the AWS IAM authenticator fills in when someone signs in. */
const AUTHENTICATOR = /^\{\{(?:SessionName|SessionNameRaw|AccountID|AccessKeyID|EC2PrivateDNSName)\}\}$/;
/** Helm's own objects, and braces that are escaped for a later pass. */
export const RENDERED_FIRST = /\.(?:Values|Release|Chart|Capabilities)\b|["'`]\{\{/;
/** What an expander prints for a value or a branch that it cannot compute. */
const LEFT_UNKNOWN = /^(?:\$\{unknown_|\{\{ if \$unknown )/;
const SCRIPT_KEY = /^( *(?:- +)?)(?:content|manifest|command|\w+Commands):[ \t]*([|>])?/gm;

interface Script extends Extent {
  isBlockScalar: boolean;
}

/** The values of the fields that hold commands, or a file for the machine. */
function scriptsIn(text: string): Script[] {
  const scripts: Script[] = [];
  for (const { 1: lead = "", 2: indicator, index: start } of text.matchAll(SCRIPT_KEY)) {
    if (start < (scripts.at(-1)?.end ?? 0)) continue;
    let end = nextLineStart(text, start);
    for (; end < text.length; end = nextLineStart(text, end)) {
      const line = text.slice(end, lineEnd(text, end));
      const isItem = indentOf(line) === lead.length && line.startsWith("- ", lead.length);
      if (line.trim() !== "" && indentOf(line) <= lead.length && !isItem) break;
    }
    scripts.push({ start, end, isBlockScalar: indicator !== undefined });
  }
  return scripts;
}

/** The start of a tag's line, cut short so that a long line with many tags is not read over and over. */
function textBefore(text: string, { start }: Extent): string {
  const near = text.slice(Math.max(start - 400, 0), start);
  return near.slice(lineStart(near, near.length));
}

const isInComment = (before: string): boolean => /^(?:[^"'#]*\s)?#(?!@)/.test(before);

/** Braces that open an unquoted value are a flow map to YAML, so only a template can have put them there. */
const opensValue = (before: string): boolean => /^\s*(?:- +)*(?:[\w./-]+: +)?$/.test(before);

/**
 * Whether a tag inside a script may be the script's own text rather than a placeholder. One that makes up a whole line
 * or value is a placeholder that inserts the script.
 */
function suitsScript(text: string, tag: Placeholder, { isBlockScalar }: Script): boolean {
  const source = text.slice(tag.start, tag.end);
  if (RENDERED_FIRST.test(source) || LEFT_UNKNOWN.test(source)) return false;
  if (tag.role !== "output" && isBlockScalar) return true;
  const before = textBefore(text, tag);
  if (tag.syntax === "braces" && !isBlockScalar && opensValue(before)) return false;
  const isAlone =
    opensValue(before.replace(/["']$/, "")) && /^["']?\s*(?:\n|$)/.test(text.slice(tag.end, tag.end + 80));
  return !isAlone;
}

/**
 * Drops the tags that a YAML comment merely mentions. Templates do run tags in comments, so an `if` there is kept where
 * the document's blocks pair up.
 */
function withoutRemarks(text: string, tags: Placeholder[]): Placeholder[] {
  const depth = tags.reduce((sum, { role }) => sum + Number(role === "open") - Number(role === "close"), 0);
  const isBranching = depth === 0 && tags.some(({ role }) => role === "open");
  const mayWork = ({ role, start, end }: Placeholder): boolean =>
    text.slice(start, end).includes("\n") || (isBranching && role !== "output" && role !== "silent");
  return tags.filter((tag) => mayWork(tag) || !isInComment(textBefore(text, tag)));
}

/**
 * The placeholders of a document, less what only looks like one: the expressions of cloud-init and of the IAM
 * authenticator, remarks in comments, and a script's own braces or variables where nothing outside the scripts is
 * written in that syntax.
 */
export function placeholdersOf(text: string): Placeholder[] {
  const isFilledLater = (tag: Placeholder): boolean =>
    [CLOUD_INIT, AUTHENTICATOR].some((pattern) => pattern.test(text.slice(tag.start, tag.end))) &&
    !opensValue(textBefore(text, tag));
  const tags = withoutRemarks(
    text,
    findPlaceholders(text).filter((tag) => !isFilledLater(tag)),
  );
  if (tags.length === 0) return tags;
  const scripts = scriptsIn(text);
  const starts = scripts.map(({ start }) => start);
  const inUse = new Set<Placeholder["syntax"]>();
  for (const tag of tags) {
    if (inUse.has(tag.syntax)) continue;
    const script = scripts[countUpTo(starts, tag.start) - 1];
    if (!script || tag.end > script.end || !suitsScript(text, tag, script)) inUse.add(tag.syntax);
  }
  return tags.filter(({ syntax }) => inUse.has(syntax));
}
