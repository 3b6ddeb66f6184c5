import { goRegExp, isGoRegExp, quoteMeta } from "../../base/go-regexp";

const WILDCARDS: Record<string, string> = { "**": ".*", "*": "[^/]*", "?": "[^/]" };
const ALTERNATION: Record<string, string> = { "{": "(?:", ",": "|", "}": ")" };

/**
 * The patterns of `.Files.Glob`. Unlike in a shell, `**` crosses folders even in the middle of a name, and a pattern that
 * is not valid matches everything.
 */
export function globMatcher(pattern: string): (name: string) => boolean {
  let depth = 0;
  const source = pattern.replaceAll(/\*\*?|\[[^\]]+\]|\\?./gs, (token) => {
    const alternation = token === "{" || depth > 0 ? ALTERNATION[token] : undefined;
    if (alternation) {
      depth += Number(token === "{") - Number(token === "}");
      return alternation;
    }
    if (token.startsWith("[")) return token.replace(/^\[!/, "[^");
    return WILDCARDS[token] ?? quoteMeta(token.slice(-1));
  });
  if (!isGoRegExp(source)) return () => true;
  const compiled = goRegExp(`^${source}$`);
  return (name) => compiled.test(name);
}
