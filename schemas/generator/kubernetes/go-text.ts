const STRING = /"(?:[^"\\\n]|\\.)*"|`[^`]*`|'(?:[^'\\\n]|\\.)*'/.source;
const STRING_OR_COMMENT = new RegExp(`(${STRING})|//.*|/\\*[^]*?\\*/`, "g");

export const withoutComments = (source: string): string => source.replace(STRING_OR_COMMENT, "$1");

/** The comma-separated items within the bracket that ends at `start`. The text has no comments. */
export function itemsAt(text: string, start: number): string[] {
  const tokens = new RegExp(`${STRING}|[,()[\\]{}]`, "g");
  const items: string[] = [];
  let [depth, from] = [0, start];
  tokens.lastIndex = start;
  for (let token = tokens.exec(text); token && depth >= 0; token = tokens.exec(text)) {
    if (/^[([{]/.test(token[0])) depth++;
    if (/^[)\]}]/.test(token[0])) depth--;
    if (depth < 0 || (depth === 0 && token[0] === ",")) {
      items.push(text.slice(from, token.index).trim());
      from = tokens.lastIndex;
    }
  }
  return items.filter(Boolean);
}

/** For each match of a pattern that ends in an opening bracket, the items within that bracket. */
export const bracketsAfter = (text: string, opening: RegExp): Array<{ match: RegExpExecArray; items: string[] }> =>
  [...text.matchAll(opening)].map((match) => ({ match, items: itemsAt(text, match.index + match[0].length) }));

/** A file's text, cut where each top-level function starts. gofmt puts those at the start of a line. */
export const functionsIn = (text: string): string[] => text.split(/^(?=func )/m);
