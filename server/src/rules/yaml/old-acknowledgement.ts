import { defineFileRule, directivesOf, lineStart, manualFix, splice } from "../api";

export const oldAcknowledgement = defineFileRule({
  id: "yaml/old-acknowledgement",
  severity: "info",
  summary: "An `acknowledge` comment is already in the baseline, with the change that it was for.",
  why: "It has done its work once the change is merged. Left in place, it would hide the same change if that were made again.",
  link: "https://yaml.org/spec/1.1/#id892353",
  example: {
    verbatim: true,
    before:
      "# cluster-yaml: acknowledge kops/issuer-change 3fa1c29e\napiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\nmetadata:\n  name: prod.example.com\n",
    bad: "# cluster-yaml: acknowledge kops/issuer-change 3fa1c29e\napiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\nmetadata:\n  name: prod.example.com\n",
    good: "apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\nmetadata:\n  name: prod.example.com\n",
  },

  checkFile({ path, parts }, { report, baselineOf }) {
    for (const { document, manifests } of parts) {
      const comments = directivesOf(document).filter(({ words }) => words[0] === "acknowledge");
      const old = comments.length > 0 && manifests[0] && baselineOf(manifests[0]);
      if (!old) continue;
      const committed = new Set(directivesOf(old.document).map(({ words }) => words.join(" ")));
      for (const { start, end } of comments.filter(({ words }) => committed.has(words.join(" ")))) {
        const { text } = document;
        const lead = text.slice(lineStart(text, start), start).trimEnd();
        const lineBreak = lead ? "" : (/^\r?\n/.exec(text.slice(end, end + 2))?.[0] ?? "");
        const whole = { path, document, start: lineStart(text, start) + lead.length, end: end + lineBreak.length };
        report({
          at: { path, document, start, end },
          tags: ["unnecessary"],
          message: "The change that this acknowledges is already committed. Remove the comment once it is merged.",
          fixes: [manualFix("Remove the comment", splice(whole, ""))],
        });
      }
    }
  },
});
