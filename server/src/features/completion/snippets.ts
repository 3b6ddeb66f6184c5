import type { Minor } from "../../base/minors";
import { factsAt, type Shape } from "../../catalog/shape";
import { requiredFields } from "../../model/schema/skeleton";
import { indented, type Layout } from "../../syntax/edits/render";

/** Marks a place to fill in until `numbered` turns it into a tab stop. */
const STOP = "\0";

export const escapeSnippet = (text: string): string => text.replaceAll(/[\\$}]/g, "\\$&");

/** For clients without snippets: defaults stay, and tab stops go. */
export const snippetAsText = (snippet: string): string =>
  snippet.replaceAll(
    /\\([\\$}])|\$\{\d+:([^}]*)\}|\$\d+/g,
    (_, character?: string, preset?: string) => character ?? preset ?? "",
  );

function numbered(template: string): string {
  const stops = template.split(STOP).length - 1;
  let count = 0;
  return template.replaceAll(STOP, () => (stops === 1 ? "$0" : `$${++count}`));
}

const isMapping = (shape: Shape): boolean => shape.type === "object" || shape.type === "map";

const takesNothing = (shape: Shape): boolean =>
  shape.type === "object" && !shape.open && Object.keys(shape.fields ?? {}).length === 0;

/** Writes the text that brings a key or item, with the keys that it requires. */
export class SnippetWriter {
  constructor(
    private readonly layout: Layout,
    private readonly release: Minor,
  ) {}

  /** `inline` keeps it on one line, as inside brackets or where an empty mapping means something. */
  entry(key: string, shape: Shape, inline: boolean): string {
    return numbered(inline ? `${escapeSnippet(key)}: ${this.inlineValue(shape)}` : this.blockEntry(key, shape));
  }

  /** Without its dash. */
  item(shape: Shape): string {
    return numbered(this.body(shape));
  }

  private inlineValue(shape: Shape): string {
    if (takesNothing(shape)) return "{}";
    return isMapping(shape) ? `{${STOP}}` : shape.type === "list" ? `[${STOP}]` : STOP;
  }

  private body(shape: Shape | undefined): string {
    const entries = requiredFields(shape, this.release).map(([key, field]) => this.blockEntry(key, field));
    return entries.length > 0 ? entries.join("\n") : STOP;
  }

  private blockEntry(key: string, shape: Shape): string {
    const { step, indentsLists } = this.layout;
    const head = `${escapeSnippet(key)}:`;
    if (factsAt(shape, this.release).type === "list") {
      return `${head}\n${indented(`- ${indented(this.body(shape.items), 2).slice(2)}`, indentsLists ? step : 0)}`;
    }
    if (!isMapping(shape) || takesNothing(shape)) return `${head} ${this.inlineValue(shape)}`;
    return `${head}\n${indented(this.body(shape), step)}`;
  }
}
