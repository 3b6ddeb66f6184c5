import type { Document } from "../document";
import type { Placeholder } from "./placeholders";

/** The `if`, `else` and loop tags that decide whether an offset is rendered, outermost first. */
export function conditionsAt({ placeholders }: Pick<Document, "placeholders">, offset: number): Placeholder[] {
  const blocks: Placeholder[][] = [];
  for (const tag of placeholders) {
    if (tag.start >= offset) break;
    if (tag.role === "open" || (tag.role === "else" && blocks.length === 0)) blocks.push([tag]);
    else if (tag.role === "else") blocks.at(-1)?.push(tag);
    else if (tag.role === "close") blocks.pop();
  }
  return blocks.flat();
}
