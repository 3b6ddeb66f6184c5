import type { Finding } from "../rules/engine/finding";
import type { SourceFile } from "../workspace/source-file";
import type { Analysis } from "./analysis";
import { configFindings, isConfigFile } from "./config-file";
import { extentIn, type Range, rangeIn } from "./ranges";

export interface Diagnostic extends Finding {
  range: Range;
}

/** A file's findings, from top to bottom. */
export function diagnose({ checker }: Pick<Analysis, "checker">, file: SourceFile): Diagnostic[] {
  return (isConfigFile(file) ? configFindings(file) : checker.findingsIn(file))
    .map((finding) => ({ finding, extent: extentIn(file, finding.span) }))
    .sort((a, b) => a.extent.start - b.extent.start)
    .map(({ finding, extent }) => ({ ...finding, range: rangeIn(file, extent) }));
}
