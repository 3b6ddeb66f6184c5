import { suppressions } from "../rules/engine/suppression";
import type { SourceFile } from "../workspace/source-file";
import type { Analysis } from "./analysis";
import { type Diagnostic, diagnose } from "./diagnostics";
import { changesOf, type FileChange, fixAll } from "./fixes";
import type { Range } from "./ranges";

export interface CodeAction {
  title: string;
  kind: "quickfix" | "source.fixAll" | "refactor.rewrite" | "source";
  changes: FileChange[];
  /** The finding that it answers. */
  diagnostic?: Diagnostic;
  isPreferred?: boolean;
}

/** Whole lines count, since editors ask with a bare cursor. */
const sharesLine = (a: Range, b: Range): boolean => a.start.line <= b.end.line && b.start.line <= a.end.line;

/** The fixes of the findings on some lines, then the comments that would silence them. */
export function quickFixes(analysis: Analysis, file: SourceFile, range: Range): CodeAction[] {
  const diagnostics = diagnose(analysis, file).filter((diagnostic) => sharesLine(diagnostic.range, range));
  const offers = [
    ...diagnostics.flatMap((diagnostic) => diagnostic.fixes.map((fix) => ({ diagnostic, fix }))),
    ...diagnostics.flatMap((diagnostic) => suppressions(diagnostic).map((fix) => ({ diagnostic, fix }))),
  ];
  return offers.flatMap(({ diagnostic, fix }) => {
    const changes = changesOf(analysis.workspace, fix.edits);
    const isPreferred = fix === diagnostic.fixes[0] && !fix.manual;
    return changes ? { title: fix.title, kind: "quickfix", changes, diagnostic, isPreferred } : [];
  });
}

export function fixAllAction(analysis: Analysis, file: SourceFile): CodeAction[] {
  const text = fixAll(analysis, file);
  return text === file.text
    ? []
    : [{ title: "Apply all safe fixes", kind: "source.fixAll", changes: [{ file, text }] }];
}
