import { defineExpansionRule } from "../api";

export const misspeltVariable = defineExpansionRule({
  id: "expansion/misspelt-variable",
  severity: "warning",
  summary: "A template reads a value that nothing supplies, and one with nearly that name is supplied.",
  why: "`kops toolbox template` stops at a missing value. With `--fail-on-missing=false` it prints `<no value>` into the manifest instead.",
  link: "https://kops.sigs.k8s.io/operations/cluster_template/",
});
