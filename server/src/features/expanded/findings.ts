import type { Rendered } from "../../expand/rendered";
import type { Finding } from "../../rules/engine/finding";
import type { Rule } from "../../rules/engine/rule";
import type { SourceFile } from "../../workspace/index/source-file";
import type { Analysis } from "../analysis";
import { extentIn } from "../ranges";
import { forRunningVersions } from "../writing/running-versions";
import { combine } from "./combine";
import { type Routed, routeFinding, routeProblem } from "./route";

const isObjectRule = (rule: Rule): boolean => "check" in rule;

/** Expansion drops comments, separators and repeated keys, so these rules look at what the user wrote. */
export const isAboutText = (rule: Rule): boolean => "checkFile" in rule || rule.aboutText === true;

function* routedFrom(analysis: Analysis, rendered: Rendered, path: string): Generator<void, Routed[]> {
  const checker = analysis.checker.on(rendered.indexes, isObjectRule);
  const findings = yield* checker.checking(rendered.file);
  return [
    ...rendered.expansion.problems.flatMap((problem) => routeProblem(analysis, rendered, problem, path)),
    ...findings.flatMap((finding) => routeFinding(analysis, rendered, forRunningVersions(checker, finding), path)),
  ];
}

/** Whether a finding of the text lies in a branch that no expansion takes, and so was judged by none. */
function isInUnusedBranch(file: SourceFile, finding: Finding, replacing: Rendered[]): boolean {
  if (!finding.value?.isConditional && finding.span.document.structural.length === 0) return false;
  const { start } = extentIn(file, finding.span);
  return !replacing.some(({ expansion }) =>
    expansion.text.segments.some(({ trace: { origin, via } }) =>
      [origin, ...via].some((place) => place.path === file.path && place.start <= start && start < place.end),
    ),
  );
}

/**
 * The findings of a file that expansions read. `ownFindings` checks its text, by some rules or by all.
 */
export function* withExpanded(
  analysis: Analysis,
  file: SourceFile,
  expansions: Array<() => Rendered>,
  ownFindings: (only?: (rule: Rule) => boolean) => Generator<void, Finding[]>,
): Generator<void, Finding[]> {
  const routed: Routed[] = [];
  const replacing: Rendered[] = [];
  for (const render of expansions) {
    const rendered = render();
    if (!rendered.isGuess && rendered.expansion.replaces.includes(file.path)) replacing.push(rendered);
    routed.push(...(yield* routedFrom(analysis, rendered, file.path)));
    yield;
  }
  const hasBranches = file.parts.some(({ document }) => document.structural.length > 0);
  const needsAllRules = replacing.length === 0 || routed.length > 0 || hasBranches;
  const written = yield* ownFindings(needsAllRules ? undefined : isAboutText);
  const stands = (finding: Finding): boolean =>
    replacing.length === 0 || isAboutText(finding.rule as Rule) || isInUnusedBranch(file, finding, replacing);
  return combine(file, routed, written, stands);
}
