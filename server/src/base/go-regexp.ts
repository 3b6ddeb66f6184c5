/** Patterns are Go's: RE2 reads its syntax, and takes linear time on whatever a user's schema holds. */
export function goRegExp(pattern: string): { test: (text: string) => boolean } {
  const { RE2JS } = require("re2js") as typeof import("re2js");
  const compiled = RE2JS.compile(pattern);
  return Object.assign({ test: (text: string) => compiled.matcher(text).find() }, { toString: () => pattern });
}

export function isGoRegExp(pattern: string): boolean {
  try {
    return goRegExp(pattern) !== undefined;
  } catch {
    return false;
  }
}

/** A pattern that matches just this text, in Go and in JavaScript. */
export const quoteMeta = (text: string): string => text.replaceAll(/[\\.+*?()|[\]{}^$]/g, "\\$&");
