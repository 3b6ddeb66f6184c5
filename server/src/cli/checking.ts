import type { Analysis } from "../features/analysis";
import { diagnose } from "../features/diagnostics";
import { isQuickToTry, withAffordableFixes } from "../features/fixes";
import { knownAmong } from "../features/known-findings";
import { fileToReportOn, lossFindingsOf } from "../features/losses";
import { fixAll, todaysFindings, withObjections } from "../features/writing/fix-all";
import { Trial } from "../features/writing/trial";
import type { Finding } from "../rules/engine/finding";
import type { Fix } from "../rules/engine/rule";
import { clearProgress, showProgress } from "./progress";
import type { CheckReport } from "./reporters/report";
import type { Selection } from "./selection";
import { save, startTrial } from "./writing";

/** Writes the fixes that do no harm, and gives the number of files. */
export async function fixScope(analysis: Analysis, selection: Selection, unsafe = false): Promise<number> {
  const comparesNothing = analysis.workspace.baseline.files.size === 0;
  const trial = await startTrial(analysis);
  const findingsIn = (scratch: Analysis, path: string): Finding[] =>
    todaysFindings(scratch, path).filter(
      (finding) => selection.includes(finding) && !(comparesNothing && finding.fingerprint),
    );
  fixAll(trial, selection.files.filter(selection.isNamed), { unsafe, findingsIn });
  return save(analysis, trial.changes);
}

/** A report's files without the findings that the baseline has too, and the number of those. */
export function withoutKnown(
  analysis: Analysis,
  files: CheckReport["files"],
  crds: string[],
): Pick<CheckReport, "files" | "known"> {
  const known = knownAmong(
    analysis,
    files.flatMap(({ diagnostics }) => diagnostics),
    crds,
  );
  return {
    files: files.map(({ file, diagnostics }) => ({ file, diagnostics: diagnostics.filter((one) => !known.has(one)) })),
    known: known.size,
  };
}

/** Fixes are tried before they are listed, so that the report promises only what `--fix` does. */
export function diagnoseScope(analysis: Analysis, selection: Selection, unsafe = false): CheckReport["files"] {
  const checked = new Set([...selection.files, ...lossFindingsOf(analysis).map(({ span }) => span.path)]);
  const files = [...checked]
    .flatMap((path) => fileToReportOn(analysis, path) ?? [])
    .map((file, index) => {
      showProgress(`Checking files: ${index + 1} of ${checked.size}`);
      return { file, diagnostics: withAffordableFixes(diagnose(analysis, file).filter(selection.includes)) };
    })
    .filter(({ file, diagnostics }) => selection.isNamed(file.path) || diagnostics.length > 0);
  const isTried = ({ safe, manual }: Fix): boolean => !manual && (safe || unsafe);
  const fixable = files.filter(({ diagnostics }) => {
    const fixes = diagnostics.flatMap((diagnostic) => diagnostic.fixes.find(isTried) ?? []);
    return fixes.length > 0 && isQuickToTry(fixes);
  });
  const paths = fixable.map(({ file }) => file.path);
  const objections = paths.length > 0 ? fixAll(new Trial(analysis), paths, { unsafe }) : new Map();
  clearProgress();
  return files.map(({ file, diagnostics }) => ({
    file,
    diagnostics: diagnostics.map((one) => withObjections(one, objections)),
  }));
}
