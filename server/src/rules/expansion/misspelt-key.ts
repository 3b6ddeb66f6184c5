import { defineExpansionRule } from "../api";

export const misspeltKey = defineExpansionRule({
  id: "expansion/misspelt-key",
  severity: "warning",
  summary: "No template reads a key of a chart's values, and one with nearly its name is read.",
  why: "Helm accepts any key. The cluster gets the chart's default instead of the value that was meant.",
  link: "https://helm.sh/docs/chart_template_guide/values_files/",
});
