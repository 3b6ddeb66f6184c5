import { memoizeOn } from "../../base/memoize";
import { DIRECTIVE_PREFIX, directivesOf } from "../../syntax/directives";
import { splice } from "../../syntax/edits/edit";
import type { Entry, Node } from "../../syntax/nodes";
import { indentOf, lineAt, lineStart } from "../../syntax/text";
import type { SourceFile } from "../../workspace/index/source-file";
import type { Finding } from "./finding";
import { type Fix, manualFix } from "./rule";

function scalarEntryAround(node: Node | undefined, offset: number): Entry | undefined {
  if (!node || node.kind === "scalar") return undefined;
  const entry = node.entries.find(({ start, end, borrowed }) => !borrowed && start < offset && offset <= end);
  return entry?.node.kind === "scalar" ? entry : scalarEntryAround(entry?.node, offset);
}

/** Where a comment about a finding goes: above its line or, inside a block scalar, above the key. */
function commentLine({ span: { document, start } }: Finding): number {
  return lineStart(document.text, scalarEntryAround(document.root, start)?.start ?? start);
}

function isSilencedInPlace(finding: Finding): boolean {
  const { rule, check, span, fingerprint } = finding;
  return directivesOf(span.document).some(({ words: [verb, ...subjects], line }) => {
    if (!subjects.includes(rule.id) && !subjects.includes(check)) return false;
    // The fingerprint names the change, so the comment may stand anywhere in the document.
    if (verb === "acknowledge") return fingerprint !== undefined && subjects.includes(fingerprint);
    return verb === "ignore" && [commentLine(finding), lineStart(span.document.text, span.start)].includes(line.start);
  });
}

/** A test for the findings that no comment of a file silences. */
export const isShownIn = memoizeOn((file: SourceFile): ((finding: Finding) => boolean) => {
  const directives = file.parts.flatMap(({ document }) => directivesOf(document));
  if (directives.length === 0) return () => true;
  const ignored = new Set(directives.flatMap(({ words: [verb, ...ids] }) => (verb === "ignore-file" ? ids : [])));
  return (finding) => !ignored.has(finding.rule.id) && !ignored.has(finding.check) && !isSilencedInPlace(finding);
});

function commentFix(finding: Finding, title: string, words: string): Fix {
  const start = commentLine(finding);
  const indent = " ".repeat(indentOf(lineAt(finding.span.document.text, start)));
  return manualFix(title, splice({ ...finding.span, start, end: start }, `${indent}${DIRECTIVE_PREFIX} ${words}\n`));
}

/** Writes over a comment that acknowledged an earlier value of the same line, unless that still silences something. */
function acknowledgement(finding: Finding, silenced: Finding[]): Fix {
  const { check, fingerprint, span, expanded } = finding;
  const title = `Acknowledge this change (${check})`;
  const outdated = directivesOf(span.document).find(
    ({ words: [verb, id, code, ...others], line }) =>
      verb === "acknowledge" &&
      id === check &&
      code !== undefined &&
      others.length === 0 &&
      line.start === commentLine(finding) &&
      !silenced.some((other) => other.fingerprint === code),
  );
  const code = outdated?.words[2];
  // One line can make a different change in each expansion, and each needs its comment.
  if (!outdated || !code || expanded) return commentFix(finding, title, `acknowledge ${check} ${fingerprint}`);
  const start = span.document.text.indexOf(code, span.document.text.indexOf(check, outdated.start) + check.length);
  return manualFix(title, splice({ ...span, start, end: start + code.length }, fingerprint ?? ""));
}

/** The actions that silence a finding with a comment. `silenced` is what the file's comments silence already. */
export function suppressions(finding: Finding, silenced: Finding[] = []): Fix[] {
  const { check, fingerprint } = finding;
  return [
    fingerprint
      ? acknowledgement(finding, silenced)
      : commentFix(finding, `Ignore ${check} on this line`, `ignore ${check}`),
    commentFix(finding, `Ignore ${check} in this file`, `ignore-file ${check}`),
  ];
}
