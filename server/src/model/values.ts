import type { Value } from "../syntax/value";

/** The number in a whole percentage such as `25%`. */
export const percentOf = ({ string = "" }: Value): number | undefined =>
  /^\d+%$/.test(string) ? Number.parseInt(string, 10) : undefined;

/** The names in a text such as `Node, RBAC`. None where it is not set. */
export const commaSeparated = ({ string }: Value): string[] => string?.split(",").map((name) => name.trim()) ?? [];

/** A template's `if` may test the version, so what stands under one is left out. */
export const unconditional = (values: Value[]): Value[] => values.filter(({ isConditional }) => !isConditional);

/** Whether Go reads a text as an integer. */
export const isInteger = (text: string): boolean => /^[-+]?\d+$/.test(text);
