import type { Analysis } from "../../features/analysis";
import type { Diagnostic } from "../../features/diagnostics";
import type { SourceFile } from "../../workspace/index/source-file";

/** The outcome of `check`, for a reporter to print. */
export interface CheckReport {
  analysis: Analysis;
  files: Array<{ file: SourceFile; diagnostics: Diagnostic[] }>;
  /** How many files `--fix` changed. */
  fixedFiles: number;
}

export type Reporter = (report: CheckReport) => string;
