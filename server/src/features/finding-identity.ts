import { mayQuote } from "../model/secrets/policy";
import type { Finding } from "../rules/engine/finding";
import type { Step } from "../syntax/path";
import type { Value } from "../syntax/value";
import { identityOf } from "../workspace/baseline/baseline";
import { manifestOf } from "../workspace/index/manifest";

/** A list item goes by its name or its text where it has one, so that an item added above it changes nothing. */
function stepsTo(value: Value): Step[] {
  if (!value.parent) return [];
  const labels = typeof value.key === "number" ? [value, value.child("name"), value.child("path")] : [];
  const label = labels.find((candidate) => candidate.text !== undefined && mayQuote(candidate));
  return [...stepsTo(value.parent), label?.text ?? value.key];
}

/** The object and the field that a finding is about. */
export function subjectOf({ value, part, message }: Finding): unknown[] {
  if (!value) return [message];
  return [identityOf(manifestOf(value)), stepsTo(value), mayQuote(value) ? part : undefined];
}

/**
 * What tells each of one file's findings from the others, wherever its lines have moved: the rule, the object and the
 * field. Findings that agree in these are numbered in order. It holds no secret and not the file's path.
 */
export function identitiesOf(findings: readonly Finding[]): string[] {
  const counts = new Map<string, number>();
  return findings.map((finding) => {
    const identity = JSON.stringify([finding.rule.id, ...subjectOf(finding)]);
    const count = (counts.get(identity) ?? 0) + 1;
    counts.set(identity, count);
    return `${identity}:${count}`;
  });
}
