/** Offsets in UTF-16 units; the end is exclusive. */
export interface Extent {
  start: number;
  end: number;
}

export const overlap = (a: Extent, b: Extent): boolean => a.start < b.end && b.start < a.end;

export interface Splice extends Extent {
  text: string;
}

/** Go's YAML reader ends a line at each of these too. */
export const OTHER_LINE_BREAK = /\r(?!\n)|[\u0085\u2028\u2029]/g;

export function lineStart(text: string, offset: number): number {
  const start = offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
  return start === 0 && offset > 0 && text.startsWith("\uFEFF") ? 1 : start;
}

/** Where the line's break begins. */
export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  if (end < 0) return text.length;
  return text[end - 1] === "\r" && end > offset ? end - 1 : end;
}

export function nextLineStart(text: string, offset: number): number {
  return text.indexOf("\n", offset) + 1 || text.length;
}

export const lineAt = (text: string, offset: number): string =>
  text.slice(lineStart(text, offset), lineEnd(text, offset));

export const columnAt = (text: string, offset: number): number => offset - lineStart(text, offset);

export const indentOf = (line: string): number => line.length - line.trimStart().length;

export const startsLine = (text: string, offset: number): boolean =>
  text.slice(lineStart(text, offset), offset).trim() === "";

export const lineBreakOf = (text: string): string => (/\r?\n/.exec(text)?.[0] === "\r\n" ? "\r\n" : "\n");

/** The splices must not overlap. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = "";
  let done = 0;
  for (const splice of splices.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(done, splice.start) + splice.text;
    done = splice.end;
  }
  return result + text.slice(done);
}

/** Counted from 0. */
export interface Position {
  line: number;
  character: number;
}

export class LineIndex {
  private readonly starts = [0];

  constructor(private readonly text: string) {
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.starts.push(at + 1);
  }

  positionAt(offset: number): Position {
    const line = countUpTo(this.starts, offset) - 1;
    return { line, character: offset - (this.starts[line] ?? 0) };
  }

  offsetAt({ line, character }: Position): number {
    const start = this.starts[line];
    return start === undefined ? this.text.length : Math.min(start + character, lineEnd(this.text, start));
  }
}

/** How many of the ascending numbers are at most `limit`. */
export function countUpTo(ascending: readonly number[], limit: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ascending[middle] as number) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const hasAnchorOrAlias = (text: string): boolean =>
  (text.includes("&") || text.includes("*")) && /[\s[{,][&*]\w/.test(text);

/** A slice keeps its whole parent string alive, which would hold on to every past version of a file. */
export const detached = (slice: string): string => ` ${slice}`.slice(1);

/** Added to the size of each cached text, so that many short ones fill the cache too. */
const CHARACTERS_PER_RESULT = 100;

/** As `memoize`, for texts from users. Those are unbounded, so the cache is emptied when it is full. */
export function memoizeText<T>(compute: (text: string) => T, mostCharacters = 1_000_000): (text: string) => T {
  const results = new Map<string, T>();
  let characters = 0;
  return (text) => {
    const known = results.get(text);
    if (known !== undefined || results.has(text)) return known as T;
    characters += text.length + CHARACTERS_PER_RESULT;
    if (characters > mostCharacters) {
      results.clear();
      characters = 0;
    }
    const key = detached(text);
    const result = compute(key);
    results.set(key, result);
    return result;
  };
}
