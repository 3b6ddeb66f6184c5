import { childShape, type Shape, Verbatim } from "../api";

const KEYWORDS = new Set(
  "true false null in as break const continue else for function if import let loop package namespace return var void while".split(
    " ",
  ),
);

const ESCAPES: Record<string, string> = { __: "__underscores__", ".": "__dot__", "-": "__dash__", "/": "__slash__" };

/** The names by which a rule may read a field. */
export const celNames = (key: string): string[] =>
  KEYWORDS.has(key) ? [key, `__${key}__`] : [key.replaceAll(/__|[./-]/g, (text) => ESCAPES[text] ?? text)];

/** The value is left to a template, or is of a type that Kubernetes converts and this does not. */
export class UnknownInput extends Error {}

function scalarInput(data: unknown, shape: Shape | undefined): unknown {
  if (typeof data === "number") return Number.isInteger(data) && shape?.type !== "number" ? BigInt(data) : data;
  if (shape?.format === "duration" || shape?.format === "byte") throw new UnknownInput();
  return typeof data === "string" && /^date(?:-time)?$/.test(shape?.format ?? "") ? new Date(data) : data;
}

/** Data as a rule sees it: with defaults, without nulls, and with integers apart from other numbers. */
export function celInput(data: unknown, shape: Shape | undefined): unknown {
  if (data instanceof Verbatim) throw new UnknownInput();
  if (typeof data !== "object" || data === null) return scalarInput(data, shape);
  if (Array.isArray(data)) return data.map((item) => celInput(item, shape?.items));
  const defaults = Object.entries(shape?.fields ?? {}).map(([key, field]): [string, unknown] => [key, field.default]);
  const entries = [...defaults, ...Object.entries(data)].filter(([, value]) => value !== undefined && value !== null);
  return new Map(
    entries.flatMap(([key, value]) => {
      const input = celInput(value, childShape(shape, key));
      return (shape?.type === "object" ? celNames(key) : [key]).map((name): [string, unknown] => [name, input]);
    }),
  );
}
