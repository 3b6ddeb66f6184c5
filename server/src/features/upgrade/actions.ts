import { leadersOf } from "../../model/upgrade/tracks";
import type { SourceFile } from "../../workspace/index/source-file";
import type { Analysis } from "../analysis";
import type { CodeAction } from "../code-actions";
import { changesOf } from "../fixes";
import { extentIn, rangeIn } from "../ranges";
import { identityOf, nextStepOf, obstaclesTo } from "./preview";

/** A class may have a fleet of Clusters, and those on one version all give the same answer. */
const oneForEach = <T>(items: T[], keyOf: (item: T) => unknown): T[] => [
  ...new Map(items.map((item) => [keyOf(item), item])).values(),
];

/** The fixes for what an upgrade lens lists on a line. What `check` finds there today has its quick fixes already. */
export function upgradeFixes(analysis: Analysis, file: SourceFile, line: number): CodeAction[] {
  const { workspace, checker } = analysis;
  const part = file.partAt(file.lines.offsetAt({ line, character: 0 }));
  const leaders = (part?.manifests ?? []).flatMap((manifest) => leadersOf(workspace.view(), manifest));
  const offers = oneForEach(leaders, (leader) => checker.targetOf(leader)).flatMap((leader) => {
    const next = nextStepOf(analysis, leader);
    if (!next) return [];
    return obstaclesTo(analysis, next.track, next.step)
      .filter(({ span }) => {
        const range =
          span.document === part?.document && span.path === file.path && rangeIn(file, extentIn(file, span));
        return range && range.start.line <= line && line <= range.end.line;
      })
      .flatMap((finding) => finding.fixes.map((fix) => ({ finding, fix, kubernetes: next.step.to.kubernetes })));
  });
  if (offers.length === 0) return [];
  const today = new Set(
    checker.findingsIn(file).flatMap((finding) => finding.fixes.map(({ title }) => `${identityOf(finding)} ${title}`)),
  );
  const keyOf = ({ finding, fix }: (typeof offers)[number]): string => `${identityOf(finding)} ${fix.title}`;
  return oneForEach(offers, keyOf)
    .filter((offer) => !today.has(keyOf(offer)))
    .flatMap(({ fix, kubernetes }) => {
      const changes = changesOf(workspace, fix.edits);
      return changes ? { title: `${fix.title} (for Kubernetes ${kubernetes})`, kind: "quickfix", changes } : [];
    });
}
