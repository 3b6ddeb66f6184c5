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

/** The names of the overlays that show it come and go. */
const wordsOf = ({ message }: Finding): string => message.replace(/ \(seen with .*\)(?=.?$)/, "");

const placeOf = (finding: Finding): unknown => (finding.value ? subjectOf(finding) : wordsOf(finding));

/** Ways to tell that two findings of one check are the same, the surest first. */
const LIKENESSES: Array<(finding: Finding) => unknown> = [
  (finding) => [placeOf(finding), wordsOf(finding)],
  // The message tells of something else that has changed.
  (finding) => [placeOf(finding), finding.value?.data],
  // An item was added above it in a list without names.
  (finding) => [finding.value && identityOf(manifestOf(finding.value)), wordsOf(finding)],
];

/** A finding about an edit is new by nature, and one about a limit stands for others that may be. */
const mayBeKnown = ({ fingerprint, rule }: Finding): boolean => !fingerprint && rule.id !== "yaml/limit";

/**
 * Those of the findings that the baseline has too. Each earlier finding accounts for one, in its own file by choice, so
 * a mistake stays known when it moves and is new where it is copied.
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

  // Values and other text that is no named object cannot be told from their like in another file.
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
