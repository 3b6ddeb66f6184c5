import { join } from "node:path";
import { CHART_FILE } from "../../workspace/sources/leads";
import type { FileExpander } from "../expander";
import { discoverInstalls } from "./discover";
import { expandInstall } from "./expand";
import { fileLayer, type Install } from "./install";

export const helmExpander: FileExpander<Install> = { discover: discoverInstalls, expand: expandInstall };

export interface TemplateOptions {
  values: string[];
  release?: string;
  namespace?: string;
}

/** Renders just these charts, each as `helm template` would. */
export function helmTemplateExpander(charts: string[], options: TemplateOptions): FileExpander<Install> {
  const { values, release = "release-name", namespace = "default" } = options;
  const install = { layers: values.map(fileLayer), release, namespace, given: "offline" } as const;
  return {
    discover: () => charts.map((chart) => ({ anchor: join(chart, CHART_FILE), name: "", recipe: { ...install, chart } })),
    expand: expandInstall,
  };
}
