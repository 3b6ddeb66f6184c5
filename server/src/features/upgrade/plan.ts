import { addMinors, atLeast, compareMinors, type Minor } from "../../base/minors";
import type { Finding } from "../../rules/engine/finding";
import type { Manifest } from "../../workspace/index/manifest";
import { versionFieldOf } from "../../workspace/relations/kubernetes-version";
import { clusterOf } from "../../workspace/relations/membership";
import type { Analysis } from "../analysis";
import { identityOf, notesOn, obstaclesTo, raisedTo, type Stage, type Step, stageOf } from "./preview";
import { type Track, trackOf } from "./tracks";

/** With neither, the goal is each cluster's next Kubernetes minor. */
export interface Goal {
  kubernetes?: Minor;
  kops?: Minor;
}

export interface PlannedStep extends Step {
  /** Each is listed at the first step that it stands in the way of. */
  obstacles: Finding[];
  /** Changes of behaviour that the step brings. */
  notes: Finding[];
}

export interface Plan {
  /** The Cluster or, where that is not in view, the object that states the version. */
  subject: Manifest;
  /** Undefined where its Kubernetes version cannot be told. */
  start: Stage | undefined;
  steps: PlannedStep[];
}

/** Kubernetes first, since a newer kOps may no longer support the old one. */
function stepsFrom(start: Stage, goal: Goal): Step[] {
  const kubernetes = goal.kubernetes ?? (goal.kops ? start.kubernetes : addMinors(start.kubernetes, 1));
  const steps: Step[] = [];
  for (let from = start; ; ) {
    let to: Stage;
    if (!atLeast(from.kubernetes, kubernetes)) to = raisedTo(from, addMinors(from.kubernetes, 1));
    else if (from.kops && goal.kops && !atLeast(from.kops, goal.kops)) to = { ...from, kops: addMinors(from.kops, 1) };
    else return steps;
    steps.push({ from, to });
    from = to;
  }
}

/** The cluster runs the steps in between first, where what a later one refuses may still have its effect. */
const notYetDue = (finding: Finding): Finding => ({
  ...finding,
  fixes: finding.fixes.map((fix) => (fix.needsUpgrade ? { ...fix, safe: false } : fix)),
});

function planFor(analysis: Analysis, subject: Manifest, tracks: Track[], goal: Goal): Plan {
  const [oldest] = tracks.toSorted((a, b) => compareMinors(a.kubernetes, b.kubernetes));
  if (!oldest) return { subject, start: undefined, steps: [] };
  // A kOps goal needs a release to count from; with none named, it is the oldest that can run the cluster.
  const assumed = subject.isKops && goal.kops ? { kops: oldest.kubernetes } : {};
  const start = { ...assumed, ...stageOf(analysis, oldest) };
  const listed = new Set<string>();
  const isNew = (finding: Finding): boolean => {
    const identity = `${finding.severity} ${identityOf(finding)} ${finding.fingerprint}`;
    if (listed.has(identity)) return false;
    listed.add(identity);
    return true;
  };
  const steps = stepsFrom(start, subject.isKops ? goal : { kubernetes: goal.kubernetes }).map((step, index) => {
    const moving = tracks.filter(({ kubernetes }) => atLeast(step.from.kubernetes, kubernetes));
    const obstacles = moving.flatMap((track) => obstaclesTo(analysis, track, step)).filter(isNew);
    const notes = moving.flatMap((track) => notesOn(analysis, track, step));
    return { ...step, notes, obstacles: index === 0 ? obstacles : obstacles.map(notYetDue) };
  });
  return { subject, start, steps };
}

/** A plan for each cluster among some objects, one minor at a time. */
export function planUpgrades(analysis: Analysis, manifests: Manifest[], goal: Goal): Plan[] {
  const view = analysis.workspace.view();
  const clusters = new Map<Manifest, Track[]>();
  for (const leader of manifests.filter((manifest) => manifest.schema && versionFieldOf(manifest)?.isWritten)) {
    if (!leader.isKops && goal.kops && !goal.kubernetes) continue;
    const subject = clusterOf(view, leader) ?? leader;
    const { kubernetes } = analysis.checker.targetOf(leader);
    clusters.set(subject, [
      ...(clusters.get(subject) ?? []),
      ...(kubernetes ? [trackOf(view, leader, kubernetes)] : []),
    ]);
  }
  return [...clusters].map(([subject, tracks]) => planFor(analysis, subject, tracks, goal));
}
