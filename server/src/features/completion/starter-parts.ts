import { memoize } from "../../base/memoize";
import { textFile } from "../../catalog/data";
import { indented } from "../../syntax/edits/render";

/**
 * Starters are put together from the parts in `schemas/starters/parts/`, each of which follows a line `#- name`.
 * `<<name>>` stands for a part. `<<scope:name>>` does too, and within it a part `scope.other` takes the place of `other`.
 */
export type Parts = ReadonlyMap<string, string>;

const USE = /<<(?:([\w-]+):)?([\w-]+)>>/g;

const partsIn = memoize(
  (file: string): Array<[string, string]> =>
    textFile(`starters/parts/${file}.snippet`)
      .split(/^#- /m)
      .slice(1)
      .map((section) => {
        const [name = "", ...lines] = section.trimEnd().split("\n");
        return [name, lines.join("\n")];
      }),
);

/** Earlier files outrank later ones. */
export const partsOf = (files: string[]): Parts => new Map([...files, "common"].toReversed().flatMap(partsIn));

/** The text with its parts in place, each indented as its line is. A line that holds only an empty part goes. */
export function composed(text: string, parts: Parts, scopes: string[] = []): string {
  const fill = (_use: string, scope: string | undefined, name: string): string => {
    const within = scope ? [...scopes, scope] : scopes;
    const part = within.map((outer) => parts.get(`${outer}.${name}`)).find((found) => found !== undefined);
    const chosen = part ?? parts.get(name);
    if (chosen === undefined) throw new Error(`No starter has a part "${name}".`);
    return composed(chosen, parts, within);
  };
  return text
    .split("\n")
    .flatMap((line) => {
      const filled = line.trimStart().replaceAll(USE, fill);
      return filled ? indented(filled, line.length - line.trimStart().length) : [];
    })
    .join("\n");
}
