import { LIMITS } from "../base/limits";
import type { Finding } from "../rules/engine/finding";
import type { Fix } from "../rules/engine/rule";
import type { Document } from "../syntax/document";
import { textAfter } from "../syntax/edits/batch";
import { type Edit, UnsafeEdit } from "../syntax/edits/edit";
import type { SourceFile } from "../workspace/index/source-file";
import type { Workspace } from "../workspace/workspace";
import type { Analysis } from "./analysis";

export interface FileChange {
  file: SourceFile;
  text: string;
}

type NewTexts = Map<Document, string>;

/** Each pass mends one finding in every document, so this bounds the findings of one document. */
const MOST_PASSES = 500;
const MOST_TRIED_CHARACTERS = 1_000_000;

/** Undefined if the edits cannot be made without harm, or change nothing. */
function newTextsOf(edits: readonly Edit[]): NewTexts | undefined {
  const texts: NewTexts = new Map();
  try {
    for (const document of new Set(edits.map((edit) => edit.document))) {
      const own = edits.filter((edit) => edit.document === document);
      texts.set(document, textAfter(document, own));
    }
  } catch (error) {
    if (error instanceof UnsafeEdit) return undefined;
    throw error;
  }
  return [...texts].some(([document, text]) => document.text !== text) ? texts : undefined;
}

const joined = (file: SourceFile, texts: NewTexts): string =>
  file.parts.map(({ document }) => texts.get(document) ?? document.text).join("");

/** The characters that are parsed again to try some fixes. */
export const costOf = (fixes: readonly Fix[]): number =>
  fixes.flatMap(({ edits }) => edits).reduce((sum, { document }) => sum + document.text.length, 0);

/** A report tries each fix that it lists, so in a huge document with many findings only the first keep theirs. */
export function withAffordableFixes<T extends Finding>(findings: T[]): T[] {
  if (findings.length > LIMITS.findings) return findings.map((finding) => ({ ...finding, fixes: [] }));
  let cost = 0;
  return findings.map((finding) => {
    const isAffordable = cost <= MOST_TRIED_CHARACTERS;
    cost += costOf(finding.fixes);
    return isAffordable ? finding : { ...finding, fixes: [] };
  });
}

/** A fix's title, and why it is held back where it is. */
export const describeFix = ({ title, caveat }: Fix): string => (caveat ? `${title} (not safe here: ${caveat})` : title);

export const isApplicable = (fix: Fix): boolean => newTextsOf(fix.edits) !== undefined;

/** The files as the edits would leave them. Undefined if they cannot be made without harm. */
export function changesOf(workspace: Workspace, edits: readonly Edit[]): FileChange[] | undefined {
  const texts = newTextsOf(edits);
  const files = [...new Set(edits.map(({ path }) => path))].flatMap((path) => workspace.file(path) ?? []);
  return texts && files.map((file) => ({ file, text: joined(file, texts) }));
}

interface BulkOptions {
  unsafe?: boolean;
  /** Narrows the findings whose fixes are applied. */
  only?: (finding: Finding) => boolean;
}

/** The text of a file with every safe fix applied. The workspace is left as it was. */
export function fixAll({ workspace, checker }: Analysis, original: SourceFile, options: BulkOptions = {}): string {
  const isWanted = (fix: Fix): boolean =>
    !fix.manual && (fix.safe || options.unsafe === true) && fix.edits.every(({ path }) => path === original.path);
  const seen = new Set<string>();
  let file = original;
  while (!seen.has(file.text) && seen.size < MOST_PASSES) {
    seen.add(file.text);
    const texts: NewTexts = new Map();
    for (const finding of checker.findingsIn(file).filter(options.only ?? Boolean)) {
      const fix = finding.fixes.find(isWanted);
      if (!fix || fix.edits.some(({ document }) => texts.has(document))) continue;
      for (const [document, text] of newTextsOf(fix.edits) ?? []) texts.set(document, text);
    }
    if (texts.size > 0) file = workspace.setText(file.path, joined(file, texts));
  }
  workspace.setText(original.path, original.text);
  return file.text;
}
