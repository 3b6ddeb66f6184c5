import type { Finding } from "../../rules/engine/finding";
import type { Analysis } from "../analysis";
import { fixAll, type Objections, withObjections } from "../writing/fix-all";
import type { Trial } from "../writing/trial";
import type { Plan } from "./plan";
import { checkerFor } from "./preview";
import { fieldOf, forToday } from "./today";

/** Applies the safe fixes of the plans' obstacles to a trial. */
export function fixObstacles(trial: Trial, plans: Plan[]): Objections {
  const objections = plans
    .flatMap(({ steps }) => steps)
    .flatMap(({ obstacles, from, to }) => {
      const listed = new Set(obstacles.map((obstacle) => `${obstacle.rule.id} ${fieldOf(obstacle)}`));
      const findingsIn = (analysis: Analysis, path: string): Finding[] => {
        const file = analysis.workspace.file(path);
        return (file ? checkerFor(analysis, { from, to }, [path]).findingsIn(file) : [])
          .filter((finding) => listed.has(`${finding.rule.id} ${fieldOf(finding)}`))
          .map((finding) => forToday(analysis, finding));
      };
      const paths = obstacles.flatMap(({ span, fixes }) => (fixes.some(({ safe }) => safe) ? span.path : []));
      return [...fixAll(trial, new Set(paths), { findingsIn })];
    });
  return new Map(objections);
}

/** A plan whose fixes promise no more than a trial has allowed. */
export const withTriedFixes = (plan: Plan, objections: Objections): Plan => ({
  ...plan,
  steps: plan.steps.map((step) => ({
    ...step,
    obstacles: step.obstacles.map((one) => withObjections(one, objections)),
  })),
});
