import { defineExpansionRule } from "../api";

export const misspeltVariable = defineExpansionRule({
  id: "expansion/misspelt-variable",
  severity: "warning",
  summary: "A template reads a value that nothing supplies, and one with nearly that name is supplied.",
  why: "`kops toolbox template` stops at a missing value. With `--fail-on-missing=false` it prints `<no value>` into the manifest instead.",
  link: "https://kops.sigs.k8s.io/operations/cluster_template/",
  example: {
    verbatim: true,
    file: "group.yaml.tmpl",
    beside: { "values.yaml": "maxSize: 9\nminSize: 1\n" },
    bad: "apiVersion: kops.k8s.io/v1alpha2\nkind: InstanceGroup\nmetadata:\n  name: nodes\nspec:\n  role: Node\n  maxSize: {{ .maxSiez }}\n  minSize: {{ .minSize }}\n",
    good: "apiVersion: kops.k8s.io/v1alpha2\nkind: InstanceGroup\nmetadata:\n  name: nodes\nspec:\n  role: Node\n  maxSize: {{ .maxSize }}\n  minSize: {{ .minSize }}\n",
  },
});
