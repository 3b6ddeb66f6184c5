import { groupBy } from "../base/groups";
import { hasChanged } from "../expand/losses/states";
import { type Finding, reaches } from "../rules/engine/finding";
import { identityOf } from "../workspace/baseline/baseline";
import { manifestOf } from "../workspace/index/manifest";
import { earlierHostOf } from "../workspace/sources/earlier-host";
import { type Analysis, createAnalysis } from "./analysis";
import { diagnose } from "./diagnostics";
import { fieldOf } from "./expanded/route";
import { subjectOf } from "./finding-identity";

/** What a check would have worked on at the baseline. What went wrong then is not a problem of this run. */
function earlierAnalysisOf({ workspace, checker, expansions }: Analysis, crds: string[]): Analysis {
  const earlier = createAnalysis({
    host: earlierHostOf(workspace),
    onProblem: () => {},
    pins: checker.pins,
    rules: checker.rules,
    expanders: expansions.expanders,
  });
  earlier.workspace.useCrds(crds);
  const { current, baseline, earlierSources, crdFiles } = workspace;
  for (const path of new Set([...crdFiles, ...current.files.keys(), ...baseline.files.keys()]))
    earlier.workspace.load(path);
  for (const path of earlierSources.leads())
    earlier.workspace.sources.noteText(path, earlier.workspace.sources.text(path));
  return earlier;
}

/** A message without the list of overlays that show it, which may change while the mistake stays. */
const wordsOf = ({ message }: Finding): string => message.replace(/ \(seen with .*?\)(?=[.?]|$)/, "");

const placeOf = (finding: Finding): unknown => (finding.value ? subjectOf(finding) : wordsOf(finding));

/** Ways to tell that two findings of one check are the same, the surest first. */
const LIKENESSES: Array<(finding: Finding) => unknown> = [
  (finding) => [placeOf(finding), wordsOf(finding)],
  // The same field and value, but the message mentions something else that has changed.
  (finding) => [placeOf(finding), finding.value?.data],
  // The same object and message, but the path has changed, as when an item is added above it in a list without names.
  (finding) => [finding.value && identityOf(manifestOf(finding.value)), wordsOf(finding)],
  // The same file, name and message, but the object has been given a cluster or a namespace.
  (finding) => [finding.span.path, finding.value && manifestOf(finding.value).title, wordsOf(finding)],
];

/**
 * A finding about an edit is always new. One about a limit is always shown, since the unchecked text may hide new ones.
 */
const mayBeKnown = ({ fingerprint, rule }: Finding): boolean => !fingerprint && rule.id !== "yaml/limit";

/**
 * The findings that the baseline has too. Each earlier finding matches at most one, preferably in the same file, so a
 * mistake stays known when it moves but a copy of it is new.
 */
export function knownAmong(analysis: Analysis, findings: Finding[], crds: string[]): Set<Finding> {
  const { workspace } = analysis;
  const unmatched = new Set(findings.filter(mayBeKnown));
  const known = new Set<Finding>();
  if (unmatched.size === 0 || workspace.earlierSources.isEmpty) return known;
  const earlier = earlierAnalysisOf(analysis, crds);
  const changed = [...workspace.earlierSources.paths].filter((path) => hasChanged(workspace, path));
  const paths = new Set([...[...unmatched].map(({ span }) => span.path), ...changed]);
  const files = [...paths].flatMap((path) => earlier.workspace.anyFile(path) ?? []);
  const spare = new Set<Finding>(files.flatMap((file) => diagnose(earlier, file)));

  // A finding is followed into another file only if it is in a named object, or its file is gone. Others, as in values
  // files, look too much alike.
  const mayMove = ({ value, span }: Finding): boolean =>
    (value && manifestOf(value).name) !== undefined || workspace.sources.text(span.path) === undefined;
  for (const isInPlace of [true, false]) {
    for (const likeness of LIKENESSES) {
      const keyOf = (one: Finding): string =>
        JSON.stringify([isInPlace && one.span.path, one.check, fieldOf(one), likeness(one)]);
      const byKey = groupBy(isInPlace ? spare : [...spare].filter(mayMove), keyOf);
      for (const finding of unmatched) {
        const twin = byKey
          .get(keyOf(finding))
          ?.find((old) => spare.has(old) && reaches(old.severity, finding.severity));
        if (!twin) continue;
        spare.delete(twin);
        unmatched.delete(finding);
        known.add(finding);
      }
    }
  }
  return known;
}
