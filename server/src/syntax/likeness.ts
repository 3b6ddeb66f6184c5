import type { Document } from "./document";
import type { Node, Scalar } from "./nodes";
import { relocatedDocument, shiftedAfter } from "./relocate";
import { readPlain } from "./scalars";
import { hasAnchorOrAlias, memoizeText } from "./text";

/** A line's whole value, where that is one word in which nothing has a meaning to YAML or to a template. */
const WORD = /(?<=[:-] )\w(?:[\w./:@+=-]*[\w./=])?(?=\r?\n)/g;

/** Models hold whole trees, so few are kept. */
const MOST_MODEL_CHARACTERS = 200_000;

/** A text's words, where each ends, and the text with all of them made alike. */
interface Wording {
  words: string[];
  ends: number[];
  frame: string;
}

interface Model extends Wording {
  document: Document;
  /** The start of each plain value, by its end. */
  plainValues?: Map<number, number>;
}

function wordingOf(text: string): Wording {
  const [words, ends]: [string[], number[]] = [[], []];
  const frame = text.replace(WORD, (word, start: number) => {
    words.push(word);
    ends.push(start + word.length);
    return "0";
  });
  return { words, ends, frame };
}

function addPlainValues(node: Node | undefined, startsByEnd: Map<number, number>): Map<number, number> {
  if (node?.kind !== "scalar") for (const entry of node?.entries ?? []) addPlainValues(entry.node, startsByEnd);
  else if (node.style === "plain" && !node.templated) startsByEnd.set(node.end, node.start);
  return startsByEnd;
}

const plainValuesIn = (model: Model): Map<number, number> =>
  (model.plainValues ??= addPlainValues(model.document.root, new Map()));

/** Undefined where a word differs that the parser took for part of something longer, such as a block of text. */
function copyOf(model: Model, text: string, { words, ends }: Wording): Document | undefined {
  const changed = new Map<number, Scalar>();
  for (let index = 0; index < words.length; index++) {
    const old = model.words[index] as string;
    if (old === words[index]) continue;
    const end = model.ends[index] as number;
    if (plainValuesIn(model).get(end) !== end - old.length) return undefined;
    changed.set(end, readPlain(words[index] as string));
  }
  const shifts = ends.map((end, index) => end - (model.ends[index] as number));
  return relocatedDocument(model.document, text, {
    offsetOf: shiftedAfter(model.ends, shifts),
    scalarOf: ({ end, value }) => (changed.has(end) ? (changed.get(end) as Scalar) : value),
    isLazy: false,
  });
}

const slotFor = memoizeText((): { model?: Model } => ({}), MOST_MODEL_CHARACTERS);

/**
 * Parses a document, or copies the tree of an earlier one that differs only in one-word values. Such words cannot
 * change the structure, and they are what sets most groups of a cluster apart, and what many keystrokes change.
 */
export function parseByLikeness(text: string, parse: (text: string) => Document): Document {
  const wording = wordingOf(text);
  const slot = slotFor(wording.frame);
  const copy = slot.model && copyOf(slot.model, text, wording);
  if (copy) return copy;
  const document = parse(text);
  const isSound = document.problems.length === 0 && !document.unreadable;
  if (isSound && !hasAnchorOrAlias(text)) slot.model = { ...wording, document };
  return document;
}
