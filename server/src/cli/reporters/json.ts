import { isApplicable } from "../../features/fixes";
import { displayPath } from "../terminal";
import type { Reporter } from "./report";

export const json: Reporter = ({ files }) => {
  const findings = files.flatMap(({ file, diagnostics }) =>
    diagnostics.map(({ range: { start, end }, severity, rule, message, fixes }) => ({
      file: displayPath(file.path),
      line: start.line + 1,
      column: start.character + 1,
      endLine: end.line + 1,
      endColumn: end.character + 1,
      severity,
      rule: rule.id,
      message,
      fixes: fixes.filter(isApplicable).map(({ title, safe }) => ({ title, safe })),
    })),
  );
  return `${JSON.stringify({ findings }, undefined, 2)}\n`;
};
