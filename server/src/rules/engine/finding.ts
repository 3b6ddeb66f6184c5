import { digestOf } from "../../base/digest";
import type { Minor } from "../../base/minors";
import { type Span, spanOf } from "../../syntax/location";
import { Value } from "../../syntax/value";
import type { Manifest } from "../../workspace/index/manifest";
import type { Severity } from "../../workspace/settings/config";
import { mayBeWithin, undecidedPatches } from "../../workspace/settings/patches";
import type { Target } from "../../workspace/settings/target";
import { concealed } from "./concealment";
import { fromRelease } from "./release-wording";
import type { Report, RuleInfo } from "./rule";

export interface Finding extends Required<Pick<Report, "message" | "fixes" | "tags">>, Pick<Report, "meant" | "part"> {
  rule: RuleInfo;
  /** The id of the one mistake: `RULE/NAME`, or the id of the rule where that is all there is to say. */
  check: string;
  severity: Severity;
  span: Span;
  /** What it is about, unless that has no path. */
  value?: Value;
  related: Array<{ span: Span; message: string }>;
  /** Names the change that it is about, for the comment that acknowledges it. */
  fingerprint?: string;
  /** For one that was found on an expanded object: the key there, and the files on the value's way to it. */
  expanded?: { field: string | undefined; through: string[] };
}

const RANKS: Record<Severity, number> = { info: 0, warning: 1, error: 2 };

export const reaches = (severity: Severity, threshold: Severity): boolean => RANKS[severity] >= RANKS[threshold];

/** The first of the unbroken run of releases, up to the newest, for which a report holds. */
function holdsSince({ releases }: Report, target: Target): Minor | undefined {
  if (!releases) return target.releases[0];
  const holds = typeof releases === "function" ? releases : (release: Minor) => mayBeWithin(target, releases, release);
  return target.releases[target.releases.findLastIndex((release) => !holds(release)) + 1];
}

/** The releases with which a report starts to hold. Undefined if it holds for all that may be in use. */
function laterStart({ releases }: Report, target: Target, since: Minor): string[] | undefined {
  const patches = typeof releases === "object" ? undecidedPatches(target, releases) : [];
  if (patches.length === 0) return since === target.releases[0] ? undefined : [since];
  return patches;
}

export function toFinding(
  rule: RuleInfo,
  given: Report,
  target: Target | undefined,
  baseline?: Manifest,
): Finding | undefined {
  const since = target && holdsSince(given, target);
  if (target && !since) return undefined;
  const report = concealed(given, baseline);
  const start = target && since && laterStart(given, target, since);
  const severity = report.severity ?? rule.severity;
  const { at } = report;
  return {
    rule,
    check: report.check ? `${rule.id}/${report.check}` : rule.id,
    severity: start && severity === "error" ? "warning" : severity,
    message: start ? fromRelease(report.message, target.tool, start) : report.message,
    span: at instanceof Value ? spanOf(at, report) : at,
    value: at instanceof Value ? at : undefined,
    part: report.part,
    meant: report.meant,
    fixes: at instanceof Value && at.isEmbedded ? [] : (report.fixes ?? []),
    tags: report.tags ?? [],
    related: (report.related ?? []).map(({ at, message }) => ({ span: spanOf(at), message })),
    fingerprint: report.change && digestOf(report.change, 8),
  };
}
