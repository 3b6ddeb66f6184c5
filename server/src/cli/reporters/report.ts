import type { Analysis } from "../../features/analysis";
import type { Diagnostic } from "../../features/diagnostics";
import type { SkippedPath } from "../../workspace/index/scan";
import type { SourceFile } from "../../workspace/index/source-file";
import type { BaselineOrigin } from "../baselines";
import type { CheckedObject, Selection } from "../selection";

/** The outcome of `check`, for a reporter to print. */
export interface CheckReport {
  analysis: Analysis;
  files: Array<{ file: SourceFile; diagnostics: Diagnostic[] }>;
  /** With `--only-new`, how many findings were left out because the baseline has them too. */
  known?: number;
  includes: Selection["includes"];
  objects: CheckedObject[];
  /** How many files `--fix` changed. */
  fixedFiles: number;
  baselines: BaselineOrigin[];
  skipped: SkippedPath[];
  /** How many things could not be done, such as reading a file. */
  problems: number;
}

export type Reporter = (report: CheckReport) => string;
