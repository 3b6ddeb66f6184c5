import { findPlaceholders } from "../../syntax/templates/placeholders";
import type { Extent } from "../../syntax/text";

/** In a YAML string with double quotes, the template's own quotes carry a backslash. */
const TOKEN = new RegExp(
  [
    String.raw`\bindex\s+(?<indexed>[.$])\s+\\?"(?<key>[^"\\]+)\\?"`,
    String.raw`\\".*?\\"|"(?:[^"\\]|\\.)*"|${"`[^`]*`"}|/\*[^]*?\*/`,
    String.raw`(?<![\w)$])(?<root>\$)?\.(?<field>[A-Za-z_]\w*)`,
  ].join("|"),
  "dg",
);

const MOVES_DOT = /^\{\{-?\s*(?:else\s+)?(?:range|with|define|block)\b/;

/** Where the source of a Go template reads top-level names: `.name`, `$.name` and `index . "name"`. */
export function namesInTemplate(source: string): Extent[] {
  const names: Extent[] = [];
  /** For each open block, whether the dot stands for something else inside it. */
  const blocks: boolean[] = [];
  // With the backslashes blanked, escaped quotes pair up as plain ones do.
  for (const { start, end, role, syntax } of findPlaceholders(source.replaceAll('\\"', ' "'))) {
    if (syntax !== "braces") continue;
    const action = source.slice(start, end);
    if (role === "else" || role === "close") blocks.pop();
    for (const { groups = {}, indices } of action.matchAll(TOKEN)) {
      const at = indices?.groups?.key ?? indices?.groups?.field;
      const isFromTop = (groups.indexed ?? groups.root) === "$" || !blocks.includes(true);
      if (at && isFromTop) names.push({ start: start + at[0], end: start + at[1] });
    }
    if (role === "open" || role === "else") blocks.push(MOVES_DOT.test(action));
  }
  return names;
}
