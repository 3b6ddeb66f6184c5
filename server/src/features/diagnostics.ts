import { memoizeOn } from "../base/memoize";
import { finish } from "../base/slices";
import { Checker } from "../rules/engine/checker";
import type { Finding } from "../rules/engine/finding";
import type { SourceFile } from "../workspace/index/source-file";
import { relatedFiles } from "../workspace/relations/related-files";
import type { Analysis } from "./analysis";
import { configFindings, isConfigFile } from "./config-file";
import { extentIn, type Range, rangeIn } from "./ranges";
import { forRunningVersions } from "./writing/running-versions";
import { forSharedText } from "./writing/shared-text";

export interface Diagnostic extends Finding {
  range: Range;
}

const relatedCheckerOf = memoizeOn((checker: Checker): Checker | undefined => {
  const rules = checker.rules.filter(({ reportsOnRelated }) => reportsOnRelated);
  return rules.length > 0
    ? new Checker(checker.indexes, rules, checker.onFailure, checker.pins, checker.past)
    : undefined;
});

/** The findings that belong in a file: from its own objects, and from the others of their clusters. */
function* findingsIn(checker: Checker, file: SourceFile): Generator<void, Finding[]> {
  const findings = [...(yield* checker.checking(file))];
  const related = relatedCheckerOf(checker);
  for (const path of related ? relatedFiles(checker.view(), [file.path]) : []) {
    const other = checker.indexes.current.files.get(path);
    if (related && other && other !== file) findings.push(...(yield* related.checking(other)));
  }
  return findings.filter(({ span }) => span.path === file.path);
}

function withProvenSafety(checker: Checker, finding: Finding): Finding {
  const { fixes } = forRunningVersions(checker, finding);
  return { ...finding, fixes: fixes.map(forSharedText) };
}

/** As `diagnose`, in steps between which the editor can be answered. */
export function* diagnosing({ checker }: Analysis, file: SourceFile): Generator<void, Diagnostic[]> {
  return (isConfigFile(file) ? configFindings(file) : yield* findingsIn(checker, file))
    .map((finding) => withProvenSafety(checker, finding))
    .map((finding) => ({ finding, extent: extentIn(file, finding.span) }))
    .sort((a, b) => a.extent.start - b.extent.start)
    .map(({ finding, extent }) => ({ ...finding, range: rangeIn(file, extent) }));
}

/** A file's findings, from top to bottom. */
export const diagnose = (analysis: Analysis, file: SourceFile): Diagnostic[] => finish(diagnosing(analysis, file));
