import { conditionsAt } from "../syntax/templates/conditions";
import type { Value } from "../syntax/value";

/** The number in a whole percentage such as `25%`. */
export const percentOf = ({ string = "" }: Value): number | undefined =>
  /^\d+%$/.test(string) ? Number.parseInt(string, 10) : undefined;

/** The names in a text such as `Node, RBAC`. None where it is not set. */
export const commaSeparated = ({ string }: Value): string[] => string?.split(",").map((name) => name.trim()) ?? [];

/** Those that no template's `if` or loop may leave out. */
export const unconditional = (values: Value[]): Value[] => values.filter(({ isConditional }) => !isConditional);

/**
 * Signs that a template's condition may test a version: words and numbers of versions, or a variable or named template
 * that could hide one.
 */
const MAY_TEST_VERSION =
  /version|semver|minor|capabilities|k8s|kubernetes|(?<![a-z])(?:ver|old|older|newer)\b|\d\.\d|1_\d|\$[a-z_]|\b(?:include|template|tpl)\b/i;

/** Whether a value is under a template's `if` that may keep it from the versions which refuse it. */
export function mayDependOnVersion(value: Value): boolean {
  if (!value.isConditional) return false;
  const { document } = value.source;
  const conditions = conditionsAt(document, value.nearestWritten.entry?.start ?? 0);
  return (
    conditions.length === 0 ||
    conditions.some(({ start, end }) => MAY_TEST_VERSION.test(document.text.slice(start, end)))
  );
}

/** The values that are not under a template's `if` which may test the version. */
export const forAnyVersion = (values: Value[]): Value[] => values.filter((value) => !mayDependOnVersion(value));

/** Whether Go reads a text as an integer. */
export const isInteger = (text: string): boolean => /^[-+]?\d+$/.test(text);
