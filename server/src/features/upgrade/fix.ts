import type { Finding } from "../../rules/engine/finding";
import type { SourceFile } from "../../workspace/index/source-file";
import type { Analysis } from "../analysis";
import { fixAll } from "../fixes";
import type { Plan } from "./plan";
import { checkerFor } from "./preview";
import { isBlocker } from "./summary";

const isSame = (a: Finding, b: Finding): boolean =>
  a.rule === b.rule &&
  a.message === b.message &&
  a.value?.root.get("metadata.name").text === b.value?.root.get("metadata.name").text;

/** A file's text with the safe fixes of the plans' obstacles, less any that would break the cluster as it is today. */
export function fixObstacles(analysis: Analysis, original: SourceFile, plans: Plan[]): string {
  const { workspace } = analysis;
  const { path } = original;
  const errorsToday = (file: SourceFile): number => analysis.checker.findingsIn(file).filter(isBlocker).length;
  let file = original;
  for (const { obstacles, ...step } of plans.flatMap(({ steps }) => steps)) {
    const fixable = obstacles.filter(({ span, fixes }) => span.path === path && fixes.some(({ safe }) => safe));
    for (const obstacle of fixable) {
      const checker = checkerFor(analysis, step, [path]);
      const [errors, { text }] = [errorsToday(file), file];
      const fixed = fixAll({ workspace, checker }, file, { only: (found) => isSame(found, obstacle) });
      file = workspace.setText(path, fixed);
      if (errorsToday(file) > errors) file = workspace.setText(path, text);
    }
  }
  workspace.setText(path, original.text);
  return file.text;
}
