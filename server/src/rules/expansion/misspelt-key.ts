import { defineExpansionRule } from "../api";

export const misspeltKey = defineExpansionRule({
  id: "expansion/misspelt-key",
  severity: "warning",
  summary: "No template reads a key of a chart's values, and one with nearly its name is read.",
  why: "Helm accepts any key. The cluster gets the chart's default instead of the value that was meant.",
  link: "https://helm.sh/docs/chart_template_guide/values_files/",
  example: {
    verbatim: true,
    file: "values-prod.yaml",
    beside: {
      "Chart.yaml": "apiVersion: v2\nname: main\nversion: 1.0.0\n",
      "values.yaml": "maxSize: 3\n",
      "templates/group.yaml":
        "apiVersion: kops.k8s.io/v1alpha2\nkind: InstanceGroup\nmetadata:\n  name: nodes\nspec:\n  role: Node\n  maxSize: {{ .Values.maxSize }}\n",
    },
    bad: "maxSiez: 9\n",
    good: "maxSize: 9\n",
  },
});
