import { isInText, type Node } from "./nodes";
import { explained, type SyntaxProblem } from "./problem";
import { blanked } from "./templates/mask";
import { applySplices, lineEnd } from "./text";

/**
 * Damage that is no mistake in YAML as such: merge conflict markers, or odd spaces in indentation. `repaired` is the
 * text without it, at the same length so that offsets hold.
 */
export interface Accident {
  problem: SyntaxProblem;
  repaired: string;
}

const CONFLICT_MARKER = /^(?:<{7}|>{7})(?= |$)/m;
/**
 * All of a merge conflict but its first side: the `<<<<<<<` line, and everything from the end of that side to
 * `>>>>>>>`.
 */
const BESIDE_FIRST_SIDE = /^<{7}(?: .*)?$|^(?:={7}|\|{7}(?: .*)?)$[^]*?(?:^>{7}.*|$(?![^]))|^>{7}(?: .*)?$/gm;

export function mergeConflictIn(text: string): Accident | undefined {
  const start = text.includes("<<<<<<<") || text.includes(">>>>>>>") ? text.search(CONFLICT_MARKER) : -1;
  if (start < 0) return undefined;
  const message = "No tool can read this document: it holds the markers of a merge conflict. Resolve the conflict.";
  const dropped = [...text.matchAll(BESIDE_FIRST_SIDE)].map(({ 0: lines, index }) =>
    blanked({ start: index, end: index + lines.length }),
  );
  return { problem: explained({ start, end: lineEnd(text, start) }, message), repaired: applySplices(text, dropped) };
}

const ODD = String.raw`\u00A0\u2000-\u200A\u202F\u3000`;
const ODD_SPACE = new RegExp(`[${ODD}]`);
/** Indentation with its dashes. */
const INDENTATION = new RegExp(`^(?:[ ${ODD}]|-(?=[ ${ODD}]))+`, "gm");
/** A line that is a comment, a key or blank, and so cannot be the continuation of a text on the line above. */
const STRUCTURE = /^(?:#|\S+:(?:\s|$)|$)/;

/** To YAML a no-break space is part of the key, so the line may well parse, at the wrong depth. */
export function oddIndentationIn(text: string, root: Node | undefined): Accident | undefined {
  if (!ODD_SPACE.test(text)) return undefined;
  const splices = [...text.matchAll(INDENTATION)].flatMap(({ 0: indent, index: start }) => {
    const [odd, end] = [indent.search(ODD_SPACE), start + indent.length];
    if (odd < 0 || isInText(text, root, start + odd)) return [];
    const isStructure = odd === 0 || indent.includes("-") || STRUCTURE.test(text.slice(end, lineEnd(text, end)));
    return isStructure ? { start, end, text: indent.replaceAll(/[^-]/g, " ") } : [];
  });
  const [first] = splices;
  if (!first) return undefined;
  const repaired = applySplices(text, splices);
  const { start } = first;
  const { end } = splices.at(-1) ?? first;
  const lines = splices.length > 1 ? `This line and ${splices.length - 1} more are` : "This line is";
  const message = `${lines} indented with no-break spaces, as text pasted from a web page may be, and YAML does not count those. Use ordinary spaces.`;
  const mend = { title: "Use ordinary spaces", start, end, text: repaired.slice(start, end) };
  return { problem: explained(first, message, mend), repaired };
}
