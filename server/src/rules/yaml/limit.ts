import { defineFileRule } from "../api";

export const limit = defineFileRule({
  id: "yaml/limit",
  severity: "error",
  summary: "A file or document passes a limit on size, nesting, alias expansion or findings.",
  why: "The limits are far above real use, and keep one file from stalling the editor or a CI job. What lies past them is not checked, so it must not count as a pass.",
  link: "https://yaml.org/spec/1.1/",
  example: {
    verbatim: true,
    bad: `apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\nspec: ${"[".repeat(101)}${"]".repeat(101)}\n`,
    good: "apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\nspec: {}\n",
  },

  checkFile({ path, parts, passed }, { report }) {
    const outcome = passed ? "Nothing in this file is checked" : "Not checked";
    for (const { document } of parts) {
      for (const { start, end, code, message } of document.problems) {
        if (code === "LIMIT")
          report({ at: { path, document, start, end }, message: `${outcome}: this passes ${message}.` });
      }
    }
  },
});
