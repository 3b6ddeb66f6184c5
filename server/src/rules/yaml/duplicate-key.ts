import { type CollectionNode, defineRule, deleteLines, manualFix, type Node, quote, splice, startsLine } from "../api";

function mapsWithRepeats(node: Node | undefined, found: CollectionNode[] = []): CollectionNode[] {
  if (!node || node.kind === "scalar") return found;
  if (node.shadowed) found.push(node);
  for (const { borrowed, node: inner } of node.entries) {
    if (!borrowed) mapsWithRepeats(inner, found);
  }
  return found;
}

export const duplicateKey = defineRule({
  id: "yaml/duplicate-key",
  severity: "warning",
  summary: "A key is given twice, and the first value is lost.",
  why: "kOps and `kubectl apply` keep the last value without a word, and do not merge two mappings. A `<<` placed after a key overrides it in the same way.",
  link: "https://yaml.org/spec/1.1/#id932806",
  example: {
    verbatim: true,
    bad: "apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\nspec:\n  channel: stable\n  channel: alpha\n",
    good: "apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\nspec:\n  channel: stable\n",
  },
  aboutText: true,
  appliesTo: ({ isOurs }) => isOurs,

  check({ root, path, document }, { report }) {
    for (const map of mapsWithRepeats(root.node)) {
      for (const lost of map.shadowed ?? []) {
        const byMerge = map.entries.find(({ key }) => key === lost.key)?.borrowed === "merge";
        const canDelete =
          !map.flow &&
          startsLine(document.text, lost.start) &&
          !document.text.slice(lost.start, lost.end).includes("&");
        const lines = { path, document, ...deleteLines(document.text, lost) };
        report({
          at: { path, document, start: lost.start, end: lost.keyEnd },
          message: `This ${quote(lost.key)} has no effect: ${byMerge ? "the << after it" : "the same key further down"} replaces it whole.`,
          tags: ["unnecessary"],
          fixes: canDelete ? [manualFix("Remove this one", splice(lines, ""))] : [],
        });
      }
    }
  },
});
