import type { Diagnostic } from "../../features/diagnostics";
import { excerptOf } from "../../features/excerpts";
import { describeFix, isApplicable } from "../../features/fixes";
import { extentIn, rangeIn } from "../../features/ranges";
import { rolloutsIn } from "../../features/rollout";
import { type Preview, previewsOf } from "../../features/rollout/previews";
import type { Span } from "../../syntax/location";
import type { SourceFile } from "../../workspace/index/source-file";
import { colors, displayPath, printable } from "../terminal";
import type { Reporter } from "./report";
import { summaryOf } from "./summary";

const PAINTS = { error: colors.red, warning: colors.yellow, info: colors.blue };
const WIDEST_FRAME = 120;

function codeFrame(file: SourceFile, { span, range, severity, vouched }: Diagnostic): string[] {
  const excerpt = excerptOf(file, extentIn(file, span), vouched && extentIn(file, vouched));
  if (!excerpt) return [];
  const { text: line, start, end } = excerpt;
  const from = line.length > WIDEST_FRAME ? Math.max(start - WIDEST_FRAME / 2, 0) : 0;
  const shown = line.slice(from, from + WIDEST_FRAME);
  const marked = shown.slice(start - from, end - from);
  const lead = shown.slice(0, start - from).replaceAll(/[^\t]/gu, " ");
  const number = String(range.start.line + 1);
  return [
    `${colors.dim(`  ${number} |`)} ${printable(shown)}`,
    `${colors.dim(`  ${" ".repeat(number.length)} |`)} ${lead}${PAINTS[severity]("^".repeat(marked.length || 1))}`,
  ];
}

function describe(file: SourceFile, diagnostic: Diagnostic): string {
  const { range, severity, rule, message, fixes } = diagnostic;
  const place = `${printable(displayPath(file.path))}:${range.start.line + 1}:${range.start.character + 1}`;
  const fix = fixes.find(isApplicable);
  const how = fix?.safe ? "--fix" : fix?.manual ? "in the editor" : "--fix --unsafe";
  return [
    `${colors.bold(place)}: ${PAINTS[severity](severity)}: ${printable(message)} ${colors.dim(`[${rule.id}]`)}`,
    ...codeFrame(file, diagnostic),
    ...(fix ? [`  ${colors.green("fix")} (${how}): ${printable(describeFix(fix))}`] : []),
  ].join("\n");
}

function describeRollouts(file: SourceFile, { at: head, headline, items }: Preview): string {
  const lineOf = (span: Span): number => rangeIn(file, extentIn(file, span)).start.line + 1;
  const place = `${printable(displayPath(file.path))}:${lineOf(head)}`;
  return [
    `${colors.bold(place)}: ${colors.cyan("rollout")}: ${printable(headline)}`,
    ...items.map(({ text, at }) => `${colors.dim(`  ${lineOf(at)} |`)} ${printable(text)}`),
  ].join("\n");
}

export const text: Reporter = (report) => {
  const findings = report.files.flatMap(({ file, diagnostics }) =>
    diagnostics.map((finding) => describe(file, finding)),
  );
  const rollouts = report.files.flatMap(({ file }) =>
    previewsOf(rolloutsIn(report.analysis, file)).map((preview) => describeRollouts(file, preview)),
  );
  return `${[...findings, ...rollouts, summaryOf(report)].join("\n\n")}\n`;
};
