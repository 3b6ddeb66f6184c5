import { addTo } from "../../base/groups";
import { midSentence } from "../../base/wording";
import { formatPath, startsWith } from "../../syntax/path";
import { manifestOf } from "../../workspace/index/manifest";
import { type Finding, reaches } from "./finding";

const subjectOf = ({ value, part, span }: Finding): string =>
  value ? `${span.path} ${manifestOf(value).title} ${formatPath(value.path)} ${part ?? ""}` : `${span.start}`;

function silences(winner: Finding, loser: Finding, winnerIsFirst: boolean): boolean {
  if (winner.rule === loser.rule) return false;
  if (winner.rule.supersedes?.includes(loser.rule.id)) return true;
  if (loser.rule.supersedes?.includes(winner.rule.id)) return false;
  // A wrong value is still wrong once its edit is acknowledged, or made in a copy of the template.
  if (winner.fingerprint && !loser.fingerprint) return false;
  // A list or map can be wrong in several ways at once.
  const isOneMistake = loser.value?.node?.kind === "scalar" || loser.value?.isWritten === false;
  return isOneMistake && winner.severity === "error" && (loser.severity !== "error" || winnerIsFirst);
}

/** Where a stray key was meant to be a field that is now missing, the stray key takes the missing field's severity. */
function withoutConsequences(findings: Finding[]): Finding[] {
  const strays = findings.filter(({ meant }) => meant);
  if (strays.length === 0) return findings;
  const consequences = new Map(strays.map((stray): [Finding, Finding[]] => [stray, []]));
  const causes = findings.filter((finding) => {
    const path = finding.value?.isWritten === false ? finding.value.path : undefined;
    const cause = path && strays.find(({ meant = [] }) => startsWith(path, meant) || startsWith(meant, path));
    if (cause) consequences.get(cause)?.push(finding);
    return !cause;
  });
  return causes.map((finding) => {
    const worse = consequences.get(finding)?.find((other) => !reaches(finding.severity, other.severity));
    if (!worse) return finding;
    const [consequence] = worse.message.split(/\.(?: |$)|, since /);
    return { ...finding, severity: worse.severity, message: `${consequence}, but ${midSentence(finding.message)}` };
  });
}

/** One mistake gives one finding. The findings are those of one object, in the order of their rules. */
export function merge(findings: Finding[]): Finding[] {
  if (findings.length < 2) return findings;
  const bySubject = new Map<string, Finding[]>();
  const seen = new Set<string>();
  for (const finding of findings) {
    // Text under an anchor is checked once for each alias.
    const identity = `${finding.rule.id} ${finding.span.path} ${finding.span.start} ${finding.message}`;
    if (seen.has(identity)) continue;
    seen.add(identity);
    addTo(bySubject, subjectOf(finding), finding);
  }
  const kept = [...bySubject.values()].flatMap((rivals) =>
    rivals.filter((finding, index) => !rivals.some((other, at) => silences(other, finding, at < index))),
  );
  return withoutConsequences(kept);
}
