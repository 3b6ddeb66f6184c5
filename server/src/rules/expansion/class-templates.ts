import { defineExpansionRule } from "../api";
import { CLASS_GUIDE } from "../cluster-api/links";
import { classExample } from "./class-example";

const link = `${CLASS_GUIDE}/write-clusterclass`;

export const undefinedVariable = defineExpansionRule({
  id: "expansion/undefined-variable",
  severity: "warning",
  summary: "A patch's template reads a variable or field that its class does not define.",
  why: "Cluster API does not check the names in templates. Such a name counts as false in a condition, and prints as `<no value>`.",
  link,
  example: classExample(".acount | int", ".account | int"),
});

export const noValue = defineExpansionRule({
  id: "expansion/no-value",
  severity: "warning",
  summary: "A template prints something that is not set, or prints nothing.",
  why: "Go prints an unset value as `<no value>`, and that text is applied. Comparing it with an empty string does not guard against this, since the two differ. A patch's template that prints nothing gives null.",
  link,
  example: classExample(".team", '.team | default "ops"'),
});

export const exponent = defineExpansionRule({
  id: "expansion/exponent",
  severity: "warning",
  summary: "A patch's template prints a large number with an exponent.",
  why: "Variables reach a template as floating-point numbers, so 1048576 prints as 1.048576e+06. Few programs read that as an integer.",
  steps: ["Write `{{ int .size }}` for `{{ .size }}`."],
  link,
  example: classExample(".account", ".account | int"),
});
