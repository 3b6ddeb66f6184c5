import { join } from "node:path";
import { isWithin } from "../../base/nearness";
import { CHART_FILE } from "../../workspace/sources/leads";
import type { FileExpander, Unit } from "../expander";
import { discoverInstalls } from "./discover";
import { expandInstall } from "./expand";
import { fileLayer, type Install } from "./install";

export const helmExpander: FileExpander<Install> = { discover: discoverInstalls, expand: expandInstall };

export interface TemplateOptions {
  values: string[];
  release?: string;
  namespace?: string;
}

/** Renders these charts once each, as `helm template` would, and any others with the values that are found for them. */
export function helmTemplateExpander(charts: string[], options: TemplateOptions): FileExpander<Install> {
  const { values, release = "release-name", namespace = "default" } = options;
  const install = { layers: values.map(fileLayer), release, namespace, given: "offline" } as const;
  const named = charts.map((chart) => ({ anchor: join(chart, CHART_FILE), name: "", recipe: { ...install, chart } }));
  const isOther = ({ anchor }: Unit): boolean => !charts.some((chart) => isWithin(anchor, chart));
  return { ...helmExpander, discover: (sources) => [...named, ...discoverInstalls(sources).filter(isOther)] };
}
