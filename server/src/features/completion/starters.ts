import { table, textFile } from "../../catalog/data";
import type { Suggestion } from "./suggestion";

interface Starter {
  label: string;
  detail: string;
  file: string;
}

/** Whole objects, for a document that is still empty. */
export const starterSuggestions = (): Suggestion[] =>
  table<Starter[]>("starters/index").map(({ label, detail, file }) => ({
    label,
    detail,
    kind: "snippet",
    snippet: textFile(`starters/${file}`).trimEnd(),
  }));
