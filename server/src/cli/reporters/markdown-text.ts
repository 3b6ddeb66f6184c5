import { code, escaped } from "../../features/markdown";
import { printable } from "../terminal";

/** A quoted value, or a word that a code host would turn into a mention, link or emoji even when it is escaped. */
const ACTIVE = /("(?:[^"\\]|\\.)*"|(?<!\S)\S*(?:@|[#!]\d|:\/\/|www\.|:\w+:|GH-\d)\S*)/i;

/** Words that may hold a user's text, as Markdown that shows just them. */
export const prose = (text: string): string =>
  printable(text)
    .split(ACTIVE)
    .map((part, index) => (index % 2 === 0 ? escaped(part) : code(part)))
    .join("");

export interface Section {
  heading: string;
  /** Markdown, the most important first. */
  items: string[];
}

/** GitHub takes 65,536 characters in a comment. The rest is for what a workflow puts around the report. */
const MOST_BYTES = 60_000;
/** For headings, and for the lines that count what is left out. */
const RESERVED_BYTES = 500;

/** The sections in order, each with as many items as there is room for, and a share kept for those after it. */
export function fitted(head: string, sections: Section[]): string {
  const filled = sections.filter(({ items }) => items.length > 0);
  const sizeOf = (text: string): number => Buffer.byteLength(text) + 1;
  let room = MOST_BYTES - RESERVED_BYTES - sizeOf(head);
  const parts = filled.map(({ heading, items }, index) => {
    const needed = filled.slice(index + 1).reduce((sum, later) => sum + sizeOf(later.items.join("\n")), 0);
    const kept = Math.min(needed, room / 4);
    const shown: string[] = [];
    for (const item of items) {
      if (room - sizeOf(item) < kept) break;
      room -= sizeOf(item);
      shown.push(item);
    }
    const rest = items.length - shown.length;
    const note = rest > 0 ? [`- ${rest} more did not fit. Run \`cluster-yaml check\` to see them all.`] : [];
    return `### ${heading}\n\n${[...shown, ...note].join("\n")}`;
  });
  return `${[head, ...parts].join("\n\n")}\n`;
}
