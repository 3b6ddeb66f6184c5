import { type Call, defineFunction as define, type Functions, type Result, type TemplateFunction } from "../function";

/** Go maps one character to one, so `ß` stays. */
const mapped = (text: string, change: (char: string) => string): string =>
  text.replaceAll(/[ -~]+|[^]/gu, (part) => (change(part).length === part.length ? change(part) : part));

const upper = (text: string): string => mapped(text, (part) => part.toUpperCase());
const lower = (text: string): string => mapped(text, (part) => part.toLowerCase());

/** Go counts bytes in these functions, and may cut a character in two. */
const ifAscii = (text: string, call: Call, compute: () => string): Result =>
  Buffer.byteLength(text) === text.length ? compute() : call.unknown();

/** Around punctuation and runs of separators, the rules for changing the case of a name are not documented. */
const NAME = /^(?:[a-zA-Z][a-zA-Z\d]*(?:[-_ ][a-zA-Z][a-zA-Z\d]*)*)?$/;
const WORD = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+[a-z][a-z\d]*|\d+/g;

const joinedBy = (separator: string): TemplateFunction =>
  define(["string"], (text, call) => {
    if (!NAME.test(text)) return call.unknown();
    const words = text.match(WORD) ?? [];
    return words
      .map((word, index) => (index === 0 || /^\d+$/.test(word) ? "" : separator) + word.toLowerCase())
      .join("");
  });

function abbreviated(text: string, offset: number, width: number): string {
  if (text.length <= width) return text;
  const start = Math.min(offset, text.length - (width - 3));
  if (start <= 4) return `${text.slice(0, width - 3)}...`;
  if (width < 7) return "";
  const isCutAgain = start + width - 3 < text.length;
  return `...${isCutAgain ? abbreviated(text.slice(start), 0, width - 3) : text.slice(-(width - 3))}`;
}

function wrapped(text: string, wanted: number, separator: string, breaksWords: boolean): string {
  const width = Math.max(wanted, 1);
  const lines: string[] = [];
  let start = 0;
  while (text.length - start > width) {
    if (text[start] === " ") {
      start++;
      continue;
    }
    const before = text.slice(start, start + width + 1).lastIndexOf(" ");
    const end = before >= 0 ? start + before : breaksWords ? start + width : text.indexOf(" ", start + width);
    if (end < 0) break;
    lines.push(text.slice(start, end));
    start = text[end] === " " ? end + 1 : end;
  }
  return [...lines, text.slice(start)].join(separator || "\n");
}

/** Case, abbreviation and wrapping. */
export const wordFunctions = (): Functions => ({
  upper: define(["string"], upper),
  lower: define(["string"], lower),
  title: define(["string"], (text) => text.replaceAll(/(?<=^|\s|[^\w\x80-\u{10ffff}])\p{L}/gu, upper)),
  untitle: define(["string"], (text) => text.replaceAll(/(?<=^|\s)\S/gu, lower)),
  swapcase: define(["string"], (text) =>
    text.replaceAll(/\p{L}/gu, (char) => (char === lower(char) ? upper(char) : lower(char))),
  ),
  initials: define(["string"], (text, call) => ifAscii(text, call, () => text.match(/(?<=^|\s)\S/g)?.join("") ?? "")),
  snakecase: joinedBy("_"),
  kebabcase: joinedBy("-"),
  camelcase: define(["string"], (text, call) =>
    NAME.test(text) && !/[A-Z]{2}/.test(text)
      ? text.replaceAll(/(?:^|[-_ ])(.)/g, (_, first: string) => first.toUpperCase())
      : call.unknown(),
  ),
  abbrev: define(["int", "string"], (width, text, call) =>
    ifAscii(text, call, () => (width < 4 ? text : abbreviated(text, 0, width))),
  ),
  abbrevboth: define(["int", "int", "string"], (offset, width, text, call) =>
    ifAscii(text, call, () => (width < 4 || (offset > 0 && width < 7) ? text : abbreviated(text, offset, width))),
  ),
  wrap: define(["int", "string"], (width, text, call) => ifAscii(text, call, () => wrapped(text, width, "\n", false))),
  wrapWith: define(["int", "string", "string"], (width, separator, text, call) => {
    call.state.spendOnText((text.length / Math.max(width, 1)) * separator.length);
    return ifAscii(text, call, () => wrapped(text, width, separator, true));
  }),
});
