import { join, resolve } from "node:path";
import { type Expanders, expanders } from "../expand/expanders";
import { helmExpander, helmTemplateExpander } from "../expand/helm";
import { UserError, unlessUnreadable } from "../host/host";
import { nodeHost } from "../host/node-host";
import { CHART_FILE } from "../workspace/sources/leads";

export interface ChartFlags {
  values?: string[];
  release?: string;
  namespace?: string;
}

const isChart = (path: string): boolean => !!unlessUnreadable(() => nodeHost.inspect(join(path, CHART_FILE)));

/** A chart that is named is rendered with the flags alone, and not with the values that are found for it. */
export function expandersFor(inputs: string[], { values = [], release, namespace }: ChartFlags): Expanders {
  const charts = (inputs.length > 0 ? inputs : ["."]).map((input) => resolve(input)).filter(isChart);
  if (charts.length === 0 && (values.length > 0 || release !== undefined || namespace !== undefined)) {
    throw new UserError(`--values, --release and --namespace are for a chart. Name a folder that has a ${CHART_FILE}.`);
  }
  const missing = values.find((file) => nodeHost.readText(resolve(file)) === undefined);
  if (missing !== undefined) throw new UserError(`Cannot read ${missing}: there is no such file.`);
  const helm = helmTemplateExpander([...new Set(charts)], {
    values: values.map((file) => resolve(file)),
    release,
    namespace,
  });
  return { ...expanders, files: expanders.files.map((expander) => (expander === helmExpander ? helm : expander)) };
}
