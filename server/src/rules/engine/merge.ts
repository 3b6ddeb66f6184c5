import { formatPath, startsWith } from "../../manifest/path";
import { type Finding, reaches } from "./finding";

const subjectOf = ({ value, part, span }: Finding): string =>
  value ? `${formatPath(value.path)} ${part ?? ""}` : `${span.start}`;

function silences(winner: Finding, loser: Finding, winnerIsFirst: boolean): boolean {
  if (winner.rule === loser.rule) return false;
  if (winner.rule.supersedes?.includes(loser.rule.id)) return true;
  if (loser.rule.supersedes?.includes(winner.rule.id)) return false;
  // A list or map can be wrong in several ways at once.
  const isOneMistake = loser.value?.node?.kind === "scalar" || loser.value?.isWritten === false;
  return isOneMistake && winner.severity === "error" && (loser.severity !== "error" || winnerIsFirst);
}

/** Where a stray key was meant to be a field that is now missing, the stray key takes the missing field's severity. */
function withoutConsequences(findings: Finding[]): Finding[] {
  const strays = findings.filter(({ meant }) => meant);
  const causeOf = ({ value }: Finding): Finding | undefined =>
    value && !value.isWritten
      ? strays.find(({ meant = [] }) => startsWith(value.path, meant) || startsWith(meant, value.path))
      : undefined;
  if (strays.length === 0) return findings;
  return findings
    .filter((finding) => !causeOf(finding))
    .map((finding) => {
      const worse = findings.find((other) => causeOf(other) === finding && !reaches(finding.severity, other.severity));
      return worse ? { ...finding, severity: worse.severity, message: `${finding.message} ${worse.message}` } : finding;
    });
}

/** One mistake gives one finding. The findings are those of one object, in the order of their rules. */
export function merge(findings: Finding[]): Finding[] {
  if (findings.length < 2) return findings;
  const bySubject = new Map<string, Finding[]>();
  const seen = new Set<string>();
  for (const finding of findings) {
    // Text under an anchor is checked once for each alias.
    const identity = `${finding.rule.id} ${finding.span.start} ${finding.message}`;
    if (seen.has(identity)) continue;
    seen.add(identity);
    bySubject.set(subjectOf(finding), [...(bySubject.get(subjectOf(finding)) ?? []), finding]);
  }
  const kept = [...bySubject.values()].flatMap((rivals) =>
    rivals.filter((finding, index) => !rivals.some((other, at) => silences(other, finding, at < index))),
  );
  return withoutConsequences(kept);
}
