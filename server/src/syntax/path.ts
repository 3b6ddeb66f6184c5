export type Step = string | number;
export type Path = readonly Step[];

/** In a pattern: every list item, and every map key. */
export const EACH_ITEM = "[]";
export const EACH_KEY = "*";

const parsed = new Map<string, Path>();

function stepOf(text: string): Step {
  if (text.startsWith('["')) return text.slice(2, -2);
  return /^\[\d/.test(text) ? Number(text.slice(1, -1)) : text;
}

/** Reads `subnets[0].name`, `subnets[].name`, `labels.*` or `labels["a.io/b"]`. For paths in code, not users' keys. */
export function parsePath(text: string): Path {
  let path = parsed.get(text);
  if (!path) {
    path = (text.match(/\[\d*\]|\["[^"]*"\]|[^.[]+/g) ?? []).map(stepOf);
    parsed.set(text, path);
  }
  return path;
}

/** A pattern, cut at its wildcards. */
export interface Segments {
  head: Path;
  wildcard?: Step;
  rest?: Segments;
}

const patterns = new Map<string, Segments>();

function segmentsOf(path: Path): Segments {
  const at = path.findIndex((step) => step === EACH_ITEM || step === EACH_KEY);
  if (at < 0) return { head: path, wildcard: undefined, rest: undefined };
  return { head: path.slice(0, at), wildcard: path[at], rest: segmentsOf(path.slice(at + 1)) };
}

export function parsePattern(text: string): Segments {
  if (!patterns.has(text)) patterns.set(text, segmentsOf(parsePath(text)));
  return patterns.get(text) as Segments;
}

export function formatPath(path: Path): string {
  const written = path.map((step, index) => {
    if (typeof step === "number") return `[${step}]`;
    if (!/^[\w$-]+$/.test(step)) return `[${JSON.stringify(step)}]`;
    return index === 0 ? step : `.${step}`;
  });
  return written.join("");
}

export const startsWith = (path: Path, start: Path): boolean => start.every((step, index) => path[index] === step);

export const samePath = (a: Path, b: Path): boolean => a.length === b.length && startsWith(a, b);

/** The keys of a JSON pointer such as `/metadata/labels/a~1b`. */
export const pointerKeys = (pointer: string): string[] =>
  pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));

/** The index -1 stands for the end of a list. */
export const pointerTo = (path: Path): string =>
  path.map((step) => `/${step === -1 ? "-" : String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
