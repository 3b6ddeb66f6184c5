import { memoizeOn } from "../../base/memoize";
import { atLeast, type Minor } from "../../base/minors";
import { clusterApiReleases } from "../../catalog/releases";
import { Checker } from "../../rules/engine/checker";
import type { Finding } from "../../rules/engine/finding";
import { ObjectIndex } from "../../workspace/index/object-index";
import type { Pins } from "../../workspace/settings/target";
import type { Analysis } from "../analysis";
import type { Track } from "./tracks";

/** Where a cluster stands. A release is left out while the user has named none. */
export interface Stage {
  kubernetes: Minor;
  kops?: Minor;
  clusterApi?: Minor;
}

export interface Step {
  from: Stage;
  to: Stage;
}

interface Previews {
  /** Today's files, as the baseline that each step starts from. */
  today: ObjectIndex;
  checkers: Map<string, Checker>;
}

const previewsOf = memoizeOn<Analysis, Previews>(() => ({ today: new ObjectIndex(), checkers: new Map() }));

function pinsOf(stage: Stage): Pins {
  const pin = (version: Minor | undefined): Pins["kops"] => (version ? { version, origin: "the upgrade" } : undefined);
  return { kubernetes: pin(stage.kubernetes), kops: pin(stage.kops), clusterApi: pin(stage.clusterApi) };
}

export const oldestClusterApiFor = (kubernetes: Minor): Minor | undefined =>
  clusterApiReleases().find(({ newestKubernetes }) => atLeast(newestKubernetes, kubernetes))?.release;

/** The stage with a newer Kubernetes, and its tool's release raised as far as that needs. */
export function raisedTo(from: Stage, kubernetes: Minor): Stage {
  const raised = (release: Minor | undefined, needed: Minor | undefined): Minor | undefined =>
    release && needed && !atLeast(release, needed) ? needed : release;
  return {
    kubernetes,
    kops: raised(from.kops, kubernetes),
    clusterApi: raised(from.clusterApi, oldestClusterApiFor(kubernetes)),
  };
}

export function stageOf({ checker }: Analysis, { leader, kubernetes }: Track): Stage {
  const { pin, release } = checker.targetOf(leader);
  return { kubernetes, ...(pin && (leader.isKops ? { kops: release } : { clusterApi: release })) };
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
  const documents = new Set([...members].map(({ document }) => document));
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

/** Every error after a step, and the warnings that the step brings. */
export function obstaclesTo(analysis: Analysis, track: Track, step: Step): Finding[] {
  const known = new Set(findingsOn(analysis, analysis.checker, track).filter(isObstacle).map(identityOf));
  return findingsAfter(analysis, track, step)
    .filter(isObstacle)
    .filter((finding) => finding.severity === "error" || !known.has(identityOf(finding)));
}
