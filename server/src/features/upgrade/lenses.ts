import { spanOf } from "../../syntax/location";
import { identityOf } from "../../workspace/baseline/baseline";
import type { SourceFile } from "../../workspace/index/source-file";
import { versionFieldOf } from "../../workspace/relations/kubernetes-version";
import type { Analysis } from "../analysis";
import type { Lens } from "../lens";
import { gapsOf } from "./gaps";
import { nextStepOf, obstaclesTo, refusalOf } from "./preview";
import { isBlocker, summarize } from "./summary";

/** On each version line: what stands in the way of the next minor. */
export function upgradeLenses(analysis: Analysis, file: SourceFile, isWanted: (at: Lens["at"]) => boolean): Lens[] {
  return file.manifests.flatMap((manifest) => {
    const field = versionFieldOf(manifest);
    const next = field?.isWritten && isWanted(spanOf(field)) && nextStepOf(analysis, manifest);
    if (!field || !next) return [];
    const { track, step } = next;
    const obstacles = [refusalOf(manifest, step) ?? [], obstaclesTo(analysis, track, step)].flat();
    const gaps = gapsOf(analysis, track);
    const title = `${step.to.kubernetes}: ${summarize(obstacles, gaps.length === 0)}`;
    const items = obstacles
      .toSorted((a, b) => Number(isBlocker(b)) - Number(isBlocker(a)))
      .map((remark) => ({ text: `${isBlocker(remark) ? "Blocker" : "Warning"}: ${remark.message}`, at: remark.span }));
    return {
      at: spanOf(field),
      id: `${identityOf(manifest)} ${step.to.kubernetes}`,
      isInterim: gaps.some(({ isBroken }) => isBroken),
      title,
      actionTitle: `Preview the upgrade to Kubernetes ${title}`,
      items: [...items, ...gaps.map(({ at, message }) => ({ text: `Not checked: ${message}`, at }))],
    };
  });
}
