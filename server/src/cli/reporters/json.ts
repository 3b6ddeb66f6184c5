import { isApplicable } from "../../features/fixes";
import { extentIn, rangeIn } from "../../features/ranges";
import { rolloutsIn } from "../../features/rollout";
import type { Span } from "../../syntax/location";
import type { SourceFile } from "../../workspace/index/source-file";
import { displayPath } from "../terminal";
import type { Reporter } from "./report";
import { summarize } from "./summary";

function positionOf(file: SourceFile, span: Span): { line: number; column: number } {
  const { start } = rangeIn(file, extentIn(file, span));
  return { line: start.line + 1, column: start.character + 1 };
}

export const json: Reporter = (report) => {
  const { analysis, files } = report;
  const findings = files.flatMap(({ file, diagnostics }) =>
    diagnostics.map(({ range: { start, end }, severity, rule, check, message, fixes }) => ({
      file: displayPath(file.path),
      line: start.line + 1,
      column: start.character + 1,
      endLine: end.line + 1,
      endColumn: end.character + 1,
      severity,
      rule: rule.id,
      check,
      message,
      fixes: fixes.filter(isApplicable).map(({ title, safe }) => ({ title, safe })),
    })),
  );
  const rollouts = files.flatMap(({ file }) =>
    rolloutsIn(analysis, file).map(({ manifest, at: place, effect, summary, fields }) => ({
      file: displayPath(file.path),
      ...positionOf(file, place),
      kind: manifest.kind,
      name: manifest.name,
      namespace: manifest.namespace,
      effect,
      summary,
      fields: fields.map(({ name, effect, at }) => ({ field: name, effect, ...positionOf(file, at) })),
    })),
  );
  return `${JSON.stringify({ findings, rollouts, summary: summarize(report) }, undefined, 2)}\n`;
};
