import type { Document } from "../document";
import { applySplices, type Extent, indentOf } from "../text";
import { conditionsAt } from "./conditions";
import { blanked, mask } from "./mask";
import type { Placeholder } from "./placeholders";

/** A document with only one branch of one `if` left in. Its offsets are those of the whole document. */
export interface Outcome {
  text: string;
  /** Whether the text at an offset, in or after the `if`, is certain to be printed when this branch is taken. */
  prints: (offset: number) => boolean;
}

/** The tags of each `if` that chooses between lines, from its opening to its end. */
function choicesIn({ placeholders, structural, text }: Document): Placeholder[][] {
  const opened: Placeholder[][] = [];
  const closed: Placeholder[][] = [];
  for (const tag of placeholders) {
    if (tag.role === "open") opened.push([tag]);
    if (tag.role === "else" || tag.role === "close") opened.at(-1)?.push(tag);
    if (tag.role === "close") closed.push(...opened.splice(-1));
  }
  const betweenLines = new Set(structural);
  return closed
    .filter((tags) => tags.every((tag) => betweenLines.has(tag)))
    .filter(([open]) => /^\W*(?:if|with)\b/.test(text.slice(open?.start, open?.end)));
}

const CONTENT = /^ *[^\s#]/m;

/**
 * The outcomes that need a parse of their own, because a line may get another parent than when all branches are read
 * together. That happens where the branches start at different depths, or the line after the `if` continues one of
 * them.
 */
export function* outcomesThatMoveLines(document: Document): Generator<Outcome> {
  const choices = choicesIn(document);
  if (choices.length === 0) return;
  const { yaml } = mask(document.text, document.placeholders);
  const depthOf = ({ start, end }: Extent): number | undefined => {
    const line = CONTENT.exec(yaml.slice(start, end))?.[0];
    return line === undefined ? undefined : indentOf(line);
  };
  for (const tags of choices) {
    const branches = tags.slice(1).map((tag, index) => ({ start: tags[index]?.end ?? 0, end: tag.start }));
    const [open, close] = [tags[0], tags.at(-1)] as [Placeholder, Placeholder];
    const depths = branches.flatMap((branch) => depthOf(branch) ?? []);
    const following = depthOf({ start: close.end, end: yaml.length }) ?? 0;
    if (new Set(depths).size <= 1 && depths.every((depth) => following <= depth)) continue;
    const around = conditionsAt(document, open.start);
    for (const taken of branches.length > 1 ? branches : [undefined]) {
      const text = applySplices(document.text, branches.filter((branch) => branch !== taken).map(blanked));
      const prints = (offset: number): boolean =>
        offset > open.start &&
        conditionsAt(document, offset).every((tag) => around.includes(tag) || tags.includes(tag));
      yield { text, prints };
    }
  }
}
