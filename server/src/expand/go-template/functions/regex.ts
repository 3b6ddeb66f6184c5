import type { Matcher, RE2JS } from "re2js";
import { quoteMeta } from "../../../base/go-regexp";
import { memoizeText } from "../../../syntax/text";
import { type Call, defineFunction as define, type Functions, withMustForms } from "../function";
import { fail } from "../problems";
import { type GoValue, listValue, stringValue } from "../values";
import { partOf } from "./bytes";

const compile = memoizeText((pattern): RE2JS | undefined => {
  const library = require("re2js") as typeof import("re2js");
  try {
    return library.RE2JS.compile(pattern);
  } catch {
    return undefined;
  }
}, 100_000);

function matcherFor(pattern: string, text: string, { name, state, values }: Call): Matcher {
  state.spend(pattern.length + text.length / 4);
  return compile(pattern)?.matcher(text) ?? fail(`${name} is given a pattern that is not valid.`, values[0]);
}

/** Go ignores an empty match straight after another match. */
function* matchesOf(pattern: string, text: string, call: Call): Generator<Matcher> {
  const matcher = matcherFor(pattern, text, call);
  for (let previous = -1; matcher.find(); previous = matcher.end()) {
    call.state.spend(1);
    if (matcher.end() > previous) yield matcher;
  }
}

/** Fills `$1`, `${1}` and `${name}`. A name is as long as can be, so `$1x` is the group `1x`, which is empty. */
function expanded(replacement: string, match: Matcher): string {
  return replacement.replaceAll(/\$(?:\$|\{(\w+)\}|(\w+))/g, (_, braced?: string, bare?: string) => {
    const name = braced ?? bare;
    if (name === undefined) return "$";
    const group = /^(?:0|[1-9]\d*)$/.test(name) ? Number(name) : match.pattern().namedGroups()[name];
    return typeof group === "number" && group <= match.groupCount() ? (match.group(group) ?? "") : "";
  });
}

function replaceAll(pattern: string, text: string, replace: (match: Matcher) => string, call: Call): string {
  let [result, copied] = ["", 0];
  for (const match of matchesOf(pattern, text, call)) {
    const replacement = replace(match);
    call.state.spendOnText(replacement.length);
    result += text.slice(copied, match.start()) + replacement;
    copied = match.end();
  }
  return result + text.slice(copied);
}

/** Parts of the second argument. */
function parts(ranges: Array<[number, number]>, isNil: boolean, { values: [, source] }: Call): GoValue {
  const items = source?.kind === "string" ? ranges.map(([start, end]) => stringValue(partOf(source, start, end))) : [];
  return { ...listValue(items, "[]string"), isNil };
}

function findAll(pattern: string, text: string, most: number, call: Call): GoValue {
  const all = Array.from(matchesOf(pattern, text, call), (match): [number, number] => [match.start(), match.end()]);
  const ranges = most < 0 ? all : all.slice(0, most);
  return parts(ranges, ranges.length === 0, call);
}

function split(pattern: string, text: string, most: number, call: Call): GoValue {
  const ranges: Array<[number, number]> = [];
  let [start, end] = [0, 0];
  for (const match of matchesOf(pattern, text, call)) {
    if (most > 0 && ranges.length >= most - 1) break;
    end = match.start();
    if (match.end() > 0) ranges.push([start, end]);
    start = match.end();
  }
  if (end !== text.length || (text === "" && pattern !== "")) ranges.push([start, text.length]);
  return parts(most === 0 ? [] : ranges, most === 0, call);
}

export const regexFunctions = (): Functions => ({
  ...withMustForms({
    regexMatch: define(["string", "string"], (pattern, text, call) =>
      call.name === "regexMatch" && !compile(pattern) ? false : matcherFor(pattern, text, call).find(),
    ),
    regexFind: define(["string", "string"], (pattern, text, call) => {
      const matcher = matcherFor(pattern, text, call);
      return matcher.find() ? text.slice(matcher.start(), matcher.end()) : "";
    }),
    regexFindAll: define(["string", "string", "int"], findAll),
    regexSplit: define(["string", "string", "int"], split),
    regexReplaceAll: define(["string", "string", "string"], (pattern, text, replacement, call) =>
      replaceAll(pattern, text, (match) => expanded(replacement, match), call),
    ),
    regexReplaceAllLiteral: define(["string", "string", "string"], (pattern, text, replacement, call) =>
      replaceAll(pattern, text, () => replacement, call),
    ),
  }),
  regexQuoteMeta: define(["string"], (text) => quoteMeta(text)),
});
