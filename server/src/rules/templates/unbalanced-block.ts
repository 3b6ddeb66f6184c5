import {
  defineFileRule,
  type Imbalance,
  type Language,
  languageOfBlockTag,
  type SourceFile,
  unbalancedBlockIn,
} from "../api";

/** Only tags that shape a document count: those in a script or a comment may be plain text. */
function languagesOf({ parts }: SourceFile): Set<Language> {
  const tags = parts.flatMap(({ document: { structural, text } }) =>
    structural
      .filter(({ role }) => role !== "output" && role !== "silent")
      .map(({ start, end }) => text.slice(start, end)),
  );
  return new Set(tags.flatMap((tag) => languageOfBlockTag(tag) ?? []));
}

function causeOf(found: Imbalance, { lines }: SourceFile): string {
  if (!found.open) return `this ${found.stray.keyword} belongs to no block. Remove it, or open the block above it`;
  const { open, closer, stray } = found;
  if (!stray) return `this ${open.keyword} is never closed. Add its ${closer}`;
  const line = lines.positionAt(open.start).line + 1;
  return `this ${stray.keyword} does not belong to the ${open.keyword} on line ${line}. Close that with ${closer}`;
}

export const unbalancedBlock = defineFileRule({
  id: "template/unbalanced-block",
  severity: "error",
  summary: "A block of a Go, Jinja or Terraform template is not closed, or is closed by the wrong tag.",
  why: "The template cannot be rendered, whatever its values are, so nothing in it reaches the cluster.",
  link: "https://developer.hashicorp.com/terraform/language/expressions/strings#directives",
  example: {
    verbatim: true,
    bad: "apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\nspec:\n  sshAccess:\n%{ for cidr in cidrs ~}\n  - ${cidr}\n%{ endif ~}\n",
    good: "apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\nspec:\n  sshAccess:\n%{ for cidr in cidrs ~}\n  - ${cidr}\n%{ endfor ~}\n",
  },

  checkFile(file, { report }) {
    for (const language of languagesOf(file)) {
      const found = unbalancedBlockIn(file.text, language);
      const tag = found?.stray ?? found?.open;
      const part = tag && file.partAt(tag.start);
      if (!found || !tag || !part) continue;
      const at = { path: file.path, document: part.document, start: tag.start - part.start, end: tag.end - part.start };
      report({ at, message: `The template cannot be rendered, since ${causeOf(found, file)}.` });
    }
  },
});
