import { finish } from "../base/slices";
import type { Finding } from "../rules/engine/finding";
import type { SourceFile } from "../workspace/index/source-file";
import type { Analysis } from "./analysis";
import { configFindings, isConfigFile } from "./config-file";
import { extentIn, type Range, rangeIn } from "./ranges";

export interface Diagnostic extends Finding {
  range: Range;
}

/** As `diagnose`, in steps between which the editor can be answered. */
export function* diagnosing({ checker }: Analysis, file: SourceFile): Generator<void, Diagnostic[]> {
  return (isConfigFile(file) ? configFindings(file) : yield* checker.checking(file))
    .map((finding) => ({ finding, extent: extentIn(file, finding.span) }))
    .sort((a, b) => a.extent.start - b.extent.start)
    .map(({ finding, extent }) => ({ ...finding, range: rangeIn(file, extent) }));
}

/** A file's findings, from top to bottom. */
export const diagnose = (analysis: Analysis, file: SourceFile): Diagnostic[] => finish(diagnosing(analysis, file));
