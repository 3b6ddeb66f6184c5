import { join } from "node:path";
import { CHART_FILE } from "../../workspace/sources/leads";
import type { Sources } from "../../workspace/sources/sources";
import { filesAt } from "../folders";
import { statedRenders } from "../stated-renders";
import { snippetsNear } from "./layouts";
import type { Pairing } from "./pairing";

/** The entries of `renders` whose source is no chart. */
export function statedPairings(sources: Sources): Pairing[] {
  return statedRenders(sources).flatMap(({ source, values, snippets, name }) => {
    const isChart = source.endsWith(CHART_FILE) || sources.text(join(source, CHART_FILE)) !== undefined;
    const templates = isChart ? [] : filesAt(sources, source);
    if (templates.length === 0) return [];
    const orItself = (path: string): string[] => (sources.list(path).length > 0 ? filesAt(sources, path) : [path]);
    return {
      templates,
      values: values.flatMap(orItself),
      snippets:
        snippets.length > 0 ? snippets.flatMap((path) => filesAt(sources, path)) : snippetsNear(sources, templates),
      assignments: [],
      clusterName: name,
      isGuess: false,
    };
  });
}
