import type { Diagnostic } from "../../features/diagnostics";
import { displayPath, printable } from "../terminal";
import type { Reporter } from "./report";
import { summaryOf } from "./summary";

const COMMANDS = { error: "error", warning: "warning", info: "notice" };

/** A raw line break would let a manifest's text start a workflow command of its own. */
const asData = (text: string): string => printable(text.replaceAll(/[%\r\n]/g, encodeURIComponent));

const asProperty = (text: string): string => asData(text).replaceAll(/[:,]/g, encodeURIComponent);

function annotationOf({ span, range: { start, end }, severity, rule, message }: Diagnostic): string {
  const properties = {
    file: displayPath(span.path),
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
  const annotations = report.files.flatMap(({ diagnostics }) => diagnostics.map(annotationOf));
  return `${[...annotations, summaryOf(report)].join("\n")}\n`;
};
