import { suppressions } from "../rules/engine/suppression";
import type { SourceFile } from "../workspace/index/source-file";
import type { Analysis } from "./analysis";
import { type Diagnostic, diagnose } from "./diagnostics";
import { changesOf, type FileChange, isQuickToTry } from "./fixes";
import type { Range } from "./ranges";
import { fixAll } from "./writing/fix-all";
import { hasIntendedEffect } from "./writing/intended";
import { harmOfRenaming } from "./writing/renaming";
import { Trial } from "./writing/trial";

export interface CodeAction {
  title: string;
  kind: "quickfix" | "source.fixAll" | "refactor.rewrite" | "source";
  changes: FileChange[];
  /** The finding that it answers. */
  diagnostic?: Diagnostic;
  isPreferred?: boolean;
  /** Why it is not safe here. It then has no changes. */
  declined?: string;
}

/** A long selection, or a file on one line, may hold any number of findings. */
const MOST_ANSWERED = 20;

/** Whole lines count, since editors ask with a bare cursor. */
const sharesLine = (a: Range, b: Range): boolean => a.start.line <= b.end.line && b.start.line <= a.end.line;

/** The fixes of the findings on some lines, then the comments that would silence them. */
export function quickFixes(analysis: Analysis, file: SourceFile, range: Range): CodeAction[] {
  const cursor = file.lines.offsetAt(range.start);
  const distanceTo = (diagnostic: Diagnostic): number => Math.abs(file.lines.offsetAt(diagnostic.range.start) - cursor);
  const onLines = diagnose(analysis, file).filter((diagnostic) => sharesLine(diagnostic.range, range));
  if (onLines.length > MOST_ANSWERED) onLines.sort((a, b) => distanceTo(a) - distanceTo(b));
  const diagnostics = onLines.slice(0, MOST_ANSWERED);
  const offers = [
    ...diagnostics.flatMap((diagnostic) => diagnostic.fixes.map((fix) => ({ diagnostic, fix }))),
    ...diagnostics.flatMap((diagnostic) => suppressions(diagnostic).map((fix) => ({ diagnostic, fix }))),
  ];
  return offers.flatMap(({ diagnostic, fix }) => {
    if (fix.isCarried && !hasIntendedEffect(analysis, fix)) return [];
    const changes = changesOf(analysis.workspace, fix.edits);
    const isPreferred = fix === diagnostic.fixes[0] && !fix.manual;
    if (!changes) return [];
    const action = { title: fix.title, kind: "quickfix", diagnostic } as const;
    const declined = fix.renaming && harmOfRenaming(analysis, changes, fix.renaming);
    return declined ? { ...action, changes: [], declined } : { ...action, changes, isPreferred };
  });
}

/** Whether fix-all is quick enough to be worked out before the user asks for it. */
export function isFixAllQuick(analysis: Analysis, file: SourceFile): boolean {
  const fixes = diagnose(analysis, file).flatMap((finding) => finding.fixes.find(({ safe }) => safe) ?? []);
  return isQuickToTry(fixes);
}

export function fixAllAction(analysis: Analysis, file: SourceFile): CodeAction[] {
  const trial = new Trial(analysis);
  fixAll(trial, [file.path]);
  const { changes } = trial;
  return changes.length > 0 ? [{ title: "Apply all safe fixes", kind: "source.fixAll", changes }] : [];
}
