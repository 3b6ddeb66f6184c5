import { memoizeOn } from "../../base/memoize";
import { addMinors, atLeast, type Minor } from "../../base/minors";
import { dialectOf } from "../../catalog/dialects";
import { newestKubernetes } from "../../catalog/releases";
import { lackOfRelease, pinsOf, raisedTo, type Stage, type Step } from "../../model/upgrade/steps";
import { statedMinorOf, type Track, trackOf } from "../../model/upgrade/tracks";
import { Checker } from "../../rules/engine/checker";
import type { Finding } from "../../rules/engine/finding";
import { asUnsafe } from "../../rules/engine/rule";
import { spanOf } from "../../syntax/location";
import type { Manifest } from "../../workspace/index/manifest";
import { ObjectIndex } from "../../workspace/index/object-index";
import { versionFieldOf } from "../../workspace/relations/kubernetes-version";
import type { Analysis } from "../analysis";
import type { Remark } from "./summary";

interface Previews {
  /** Today's files, as the baseline that each step starts from. */
  today: ObjectIndex;
  checkers: Map<string, Checker>;
}

const previewsOf = memoizeOn<Analysis, Previews>(() => ({ today: new ObjectIndex(), checkers: new Map() }));

export function stageOf({ checker }: Analysis, leader: Manifest, kubernetes: Minor): Stage {
  const { pin, release } = checker.targetOf(leader);
  return { kubernetes, ...(pin && { [dialectOf(leader).pin]: release }) };
}

/** The step to the next minor of an object that states its version, unless the data ends there. */
export function nextStepOf(analysis: Analysis, leader: Manifest): { track: Track; step: Step } | undefined {
  const current = statedMinorOf(leader);
  if (!current || atLeast(current, newestKubernetes())) return undefined;
  const from = stageOf(analysis, leader, current);
  return {
    track: trackOf(analysis.workspace.view(), leader),
    step: { from, to: raisedTo(from, addMinors(current, 1)) },
  };
}

/** The ordinary rules, with the step's versions as their target and the same files before the step as their baseline. */
export function checkerFor(analysis: Analysis, step: Step, paths: Iterable<string>): Checker {
  const { workspace, checker } = analysis;
  const { today, checkers } = previewsOf(analysis);
  for (const path of [...today.files.keys(), ...paths]) {
    const file = workspace.file(path);
    if (file) today.set(path, file.text, file.reading, file);
    else today.delete(path);
  }
  const key = JSON.stringify(step);
  const past = { index: today, pins: pinsOf(step.from) };
  const stepChecker =
    checkers.get(key) ?? new Checker(workspace, checker.rules, checker.onFailure, pinsOf(step.to), past);
  checkers.set(key, stepChecker);
  return stepChecker;
}

/** Messages name versions, so they are no part of what makes two findings the same. */
export const identityOf = ({ rule, span, value, part }: Finding): string =>
  `${rule.id} ${span.path} ${span.start} ${value?.root.get("metadata.name").text} ${value?.fullName} ${part}`;

function findingsOn(analysis: Analysis, checker: Checker, { members }: Track): Finding[] {
  // A document that does not parse is a gap, and what rules make of the rest of it is no obstacle yet.
  const documents = new Set([...members].flatMap(({ document }) => (document.problems.length > 0 ? [] : document)));
  return [...new Set([...members].map(({ path }) => path))]
    .flatMap((path) => analysis.workspace.file(path) ?? [])
    .flatMap((file) => checker.findingsIn(file))
    .filter(({ span }) => documents.has(span.document));
}

const findingsAfter = (analysis: Analysis, track: Track, step: Step): Finding[] =>
  findingsOn(
    analysis,
    checkerFor(
      analysis,
      step,
      [...track.members].map(({ path }) => path),
    ),
    track,
  );

const isObstacle = ({ severity }: Finding): boolean => severity !== "info";

/** What a step changes without standing in its way. */
export const notesOn = (analysis: Analysis, track: Track, step: Step): Finding[] =>
  findingsAfter(analysis, track, step).filter((finding) => !isObstacle(finding) && finding.fingerprint);

/** Who may call the cluster, and how the file is written, are the same on new machines. */
const UNTOUCHED_BY_UPGRADES = /^yaml\/|^kops\/(?:always-allow|kubelet-anonymous)$/;

const isBystander = ({ severity, tags, rule }: Finding): boolean =>
  severity === "warning" && (tags.includes("unnecessary") || UNTOUCHED_BY_UPGRADES.test(rule.id));

function without(findings: Finding[], others: Finding[]): Finding[] {
  const identities = new Set(others.map(identityOf));
  return findings.filter((finding) => !identities.has(identityOf(finding)));
}

/**
 * With no release named, rules pass over what the newest that fits has mended. An operator may well take the oldest,
 * which the plan names, so what a move to that one brings is a warning.
 */
function broughtByOldest(analysis: Analysis, track: Track, { from, to }: Step, listed: Finding[]): Finding[] {
  const { pin, title, hasOwnSteps, oldestReleaseFor } = dialectOf(track.leader);
  if (!hasOwnSteps || to[pin]) return [];
  const findingsAt = ({ kubernetes }: Stage): Finding[] => {
    const stage = { kubernetes, [pin]: oldestReleaseFor(kubernetes) };
    return findingsAfter(analysis, track, { from: stage, to: stage }).filter(isObstacle);
  };
  const unlisted = without(findingsAt(to), listed);
  return (unlisted.length > 0 ? without(unlisted, findingsAt(from)) : []).map((finding) => ({
    ...finding,
    severity: "warning",
    message: `${finding.message} This holds for ${title} ${oldestReleaseFor(to.kubernetes)}.`,
    fixes: asUnsafe(finding.fixes),
  }));
}

/** The errors and warnings after a step. Today's count too, since many strike only when machines are replaced. */
export function obstaclesTo(analysis: Analysis, track: Track, step: Step): Finding[] {
  const after = findingsAfter(analysis, track, step).filter(isObstacle);
  const bystanders = new Set(findingsOn(analysis, analysis.checker, track).filter(isBystander).map(identityOf));
  return [...after, ...broughtByOldest(analysis, track, step, after)].filter(
    (finding) => finding.severity === "error" || !bystanders.has(identityOf(finding)),
  );
}

/** The blocker for a step that no stable release of the cluster's tool can take. */
export function refusalOf(leader: Manifest, step: Step): Remark | undefined {
  const message = lackOfRelease(dialectOf(leader), step);
  const at = (versionFieldOf(leader) ?? leader.root).nearestWritten;
  return message === undefined ? undefined : { severity: "error", message, span: spanOf(at) };
}
