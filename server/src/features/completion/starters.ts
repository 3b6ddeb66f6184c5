import { once } from "../../base/memoize";
import { table, textFile } from "../../catalog/data";
import { composed, partsOf } from "./starter-parts";
import type { Suggestion } from "./suggestion";

interface Starter {
  label: string;
  detail: string;
  file: string;
  /** For each starter that this entry makes, the files of its parts. */
  variants?: string[][];
}

/** Parts name their tab stops, as in `${region:eu-west-1}`. Editors want numbers, and link the stops that share one. */
function withNumberedStops(snippet: string): string {
  const numbers = new Map<string, number>();
  return snippet.replaceAll(/\$\{([\w-]+):/g, (_, name: string) => {
    if (!numbers.has(name)) numbers.set(name, numbers.size + 1);
    return `\${${numbers.get(name)}:`;
  });
}

/** Whole objects, for a document that is still empty. */
export const starterSuggestions = once((): Suggestion[] =>
  table<Starter[]>("starters/index").flatMap(({ label, detail, file, variants = [[]] }) =>
    variants.map(partsOf).map((parts) => ({
      label: composed(label, parts),
      detail,
      kind: "snippet",
      snippet: withNumberedStops(composed(textFile(`starters/${file}`), parts)),
    })),
  ),
);
