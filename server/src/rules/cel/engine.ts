import type { ASTNode } from "@marcbachmann/cel-js";
import { goRegExp, memoize, once, parseCidr, parseIp } from "../api";

const TIME_LIMIT_MS = 250;

/** A string literal, or else a use of `matches`. */
const MATCHES = /[rR](?:"[^"]*"|'[^']*')|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(\.\s*matches)(?=\s*\()/g;

const environment = once(() => {
  const { Environment } = require("@marcbachmann/cel-js") as typeof import("@marcbachmann/cel-js");
  return new Environment({
    unlistedVariablesAreDyn: true,
    enableOptionalTypes: true,
    homogeneousAggregateLiterals: false,
  })
    .registerFunction("string.matchesRe2(string): bool", (text: string, pattern: string) =>
      goRegExp(pattern).test(text),
    )
    .registerFunction("isIP(string): bool", (text: string) => parseIp(text) !== undefined)
    .registerFunction("isCIDR(string): bool", (text: string) => parseCidr(text) !== undefined);
});

/** The library's `matches` uses JavaScript's patterns, which differ from Go's, and cannot be replaced. */
const withRe2 = (rule: string): string => rule.replaceAll(MATCHES, (text, call) => (call ? ".matchesRe2" : text));

const program = memoize((rule: string) => environment().parse(withRe2(rule)));

/** Node can stop only what a script has started. The script is no sandbox, and holds none of the user's text. */
const withinTimeLimit = once(() => {
  const { createContext, Script } = require("node:vm") as typeof import("node:vm");
  const [script, context] = [new Script("task()"), createContext()];
  return (task: () => unknown): unknown =>
    script.runInContext(Object.assign(context, { task }), { timeout: TIME_LIMIT_MS });
});

const tooSlow = new Set<string>();

/** Without these, nothing can make up for a part of a rule that fails. */
const MAY_RECOVER = /\|\||exists|[!?](?!=)/;

export type Failure = "false" | "reads-absent-field";

/** How a rule certainly fails. One that is slow, or needs a function that is missing here, does not. */
export function failureOf(rule: string, variables: Record<string, unknown>): Failure | undefined {
  if (tooSlow.has(rule)) return undefined;
  try {
    const run = program(rule);
    // Loading RE2 must not count against the rule, nor be cut short.
    if (rule.includes("matches")) goRegExp("");
    return withinTimeLimit()(() => run(variables)) === false ? "false" : undefined;
  } catch (error) {
    const { code } = error as { code?: string };
    if (code === "ERR_SCRIPT_EXECUTION_TIMEOUT") tooSlow.add(rule);
    return code === "no_such_key" && !MAY_RECOVER.test(rule) ? "reads-absent-field" : undefined;
  }
}

/** Optional items and quoted field names, which Kubernetes reads and the library does not. */
const NEWER_SYNTAX = /[[{,]\s*\?|`/;

/** A rule's syntax tree, or what is certainly wrong with its syntax, or neither. */
export function parseRule(rule: string): { ast?: ASTNode; problem?: string } {
  try {
    return { ast: environment().parse(rule).ast };
  } catch (error) {
    const { code, summary } = error as { code?: string; summary?: string };
    return NEWER_SYNTAX.test(rule) || code?.includes("limit") ? {} : { problem: summary };
  }
}
