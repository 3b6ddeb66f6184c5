import { LIMITS } from "../base/limits";
import type { Finding } from "../rules/engine/finding";
import type { Fix } from "../rules/engine/rule";
import type { Document } from "../syntax/document";
import { textAfter } from "../syntax/edits/batch";
import { type Edit, UnsafeEdit } from "../syntax/edits/edit";
import type { SourceFile } from "../workspace/index/source-file";
import type { Workspace } from "../workspace/workspace";

export interface FileChange {
  file: SourceFile;
  text: string;
}

type NewTexts = Map<Document, string>;

const MOST_CHARACTERS_UNASKED = 300_000;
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
  file.asYaml.parts.map(({ document }) => texts.get(document) ?? document.text).join("");

/** A file's text after some edits. Undefined if they cannot be made. */
export function textWith(file: SourceFile, edits: readonly Edit[]): string | undefined {
  const texts = newTextsOf(edits);
  return texts && joined(file, texts);
}

/** The characters that are parsed again to try some fixes. */
const costOf = (fixes: readonly Fix[]): number =>
  fixes.flatMap(({ edits }) => edits).reduce((sum, { document }) => sum + document.text.length, 0);

/** Whether fixes can be tried one after another although nobody has asked for them. */
export const isQuickToTry = (fixes: readonly Fix[]): boolean => costOf(fixes) <= MOST_CHARACTERS_UNASKED;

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
  const files = [...new Set(edits.map(({ path }) => path))].flatMap((path) => workspace.anyFile(path) ?? []);
  return texts && files.map((file) => ({ file, text: joined(file, texts) }));
}
