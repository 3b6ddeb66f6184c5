import {
  type Document,
  defineFileRule,
  lineAt,
  lineBreakOf,
  nextLineStart,
  type Report,
  type SourceFile,
  type Span,
  safeFix,
  splice,
  unsafeFix,
} from "../../../api";
import { isGoTemplate, isKopsInput, mayBeSnippet } from "./input";

const MARKER = "---";

/** The documents of a file, grouped as kOps cuts it: at each bare `---` between two line breaks of its own. */
function sectionsOf({ parts }: SourceFile): Document[][] {
  const sections: Document[][] = [];
  let hasLineBreak = false;
  for (const { document } of parts) {
    const isCut: boolean = hasLineBreak && /^---\r?\n/.test(document.text);
    if (isCut || sections.length === 0) sections.push([]);
    sections.at(-1)?.push(document);
    hasLineBreak = !isCut || !/^---\r?\n$/.test(document.text);
  }
  return sections;
}

const isEmpty = ({ root, problems, placeholders }: Document): boolean =>
  !root && problems.length === 0 && placeholders.length === 0;

const separatorOf = (path: string, document: Document): Span => ({
  path,
  document,
  start: 0,
  end: lineAt(document.text, 0).length,
});

function lostDocument(at: Span): Report {
  const { text } = at.document;
  const rest = text.slice(MARKER.length, at.end).trim();
  const bare = rest === "" ? MARKER : `${MARKER}${lineBreakOf(text)}${rest}`;
  return {
    at,
    message: `kOps silently skips the document below: it cuts a file only at a line that is exactly ---, and this one has ${rest === "" ? "a space" : "text"} after it.`,
    // Unsafe: an object that kOps has never seen will be created.
    fixes: [unsafeFix("Leave --- alone on its line", splice(at, bare))],
  };
}

function emptyDocument(at: Span, side: "above" | "below"): Report {
  const line = { ...at, end: nextLineStart(at.document.text, 0) };
  return {
    at,
    message: `kOps takes what is ${side} this --- for a document, and stops because it has no kind. Remove the separator.`,
    fixes: [safeFix("Remove the separator", splice(line, ""))],
  };
}

export const documentSeparator = defineFileRule({
  id: "kops/document-separator",
  severity: "error",
  summary: "kOps cuts the file into documents differently from other YAML tools.",
  why: "kOps cuts a file at each line that is exactly ---, and reads one document from every piece. A document after a separator with a comment or a space is lost without a message, and a piece with only comments or blank lines stops the command. Files for kustomize or kubectl are left alone, as is the first or last separator of a template, which may be joined to others. In a Go template a lost document is a warning.",
  link: "https://kops.sigs.k8s.io/cluster_spec/#the-cluster-resource",
  example: {
    verbatim: true,
    bad: "apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\nmetadata:\n  name: prod.example.com\n--- # workers\napiVersion: kops.k8s.io/v1alpha2\nkind: InstanceGroup\nmetadata:\n  name: nodes\n  labels:\n    kops.k8s.io/cluster: prod.example.com\n",
    good: "apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\nmetadata:\n  name: prod.example.com\n---\napiVersion: kops.k8s.io/v1alpha2\nkind: InstanceGroup\nmetadata:\n  name: nodes\n  labels:\n    kops.k8s.io/cluster: prod.example.com\n",
  },

  checkFile(file, { report }) {
    if (file.parts.length < 2 || !isKopsInput(file)) return;
    const isTemplate = isGoTemplate(file);
    const sections = sectionsOf(file);
    for (const [index, section] of sections.entries()) {
      const [lead] = section as [Document];
      const opensDocument = index === 0 && /^\uFEFF?---/.test(lead.text);
      const [read = lead, ...rest] = isEmpty(lead) && !opensDocument ? section.slice(1) : section;
      // JSON objects that follow each other have no separator to mend, and are for kubectl.
      for (const lost of rest.filter(({ root, text }) => root && !text.startsWith("{"))) {
        report({ ...lostDocument(separatorOf(file.path, lost)), severity: isTemplate ? "warning" : "error" });
      }
      if (isTemplate || !section.every(isEmpty)) continue;
      if ((index === 0 || index === sections.length - 1) && mayBeSnippet(file)) continue;
      const next = index === 0 ? sections[1]?.[0] : undefined;
      report(emptyDocument(separatorOf(file.path, next ?? read), next ? "above" : "below"));
    }
  },
});
