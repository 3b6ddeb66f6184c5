import type { Diagnostic } from "../../features/diagnostics";
import type { SourceFile } from "../../workspace/index/source-file";
import { printable } from "../terminal";
import type { Reporter } from "./report";
import { repositoryPath } from "./repository-path";
import { summaryOf } from "./summary";

const COMMANDS = { error: "error", warning: "warning", info: "notice" };

/** A raw line break would let a manifest's text start a workflow command of its own. */
const asData = (text: string): string => printable(text.replaceAll(/[%\r\n]/g, encodeURIComponent));

const asProperty = (text: string): string => asData(text).replaceAll(/[:,]/g, encodeURIComponent);

function annotationOf({ span, range: { start, end }, severity, rule, message }: Diagnostic): string {
  const properties = {
    file: repositoryPath(span.path),
    line: start.line + 1,
    col: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
    title: rule.id,
  };
  const written = Object.entries(properties).map(([name, value]) => `${name}=${asProperty(String(value))}`);
  return `::${COMMANDS[severity]} ${written.join(",")}::${asData(message)}`;
}

export const github: Reporter = (report) => {
  const { baseline } = report.analysis.workspace;
  const isUnchanged = (file: SourceFile): number => Number(baseline.files.get(file.path)?.text === file.text);
  // GitHub keeps only the first ten errors and ten warnings of a step, so those in the author's files come first.
  const files = report.files.toSorted((a, b) => isUnchanged(a.file) - isUnchanged(b.file));
  const annotations = files.flatMap(({ diagnostics }) => diagnostics.map(annotationOf));
  return `${[...annotations, summaryOf(report)].join("\n")}\n`;
};
