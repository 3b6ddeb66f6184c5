import { addMinors, atLeast } from "../../base/minors";
import { newestKubernetes } from "../../catalog/releases";
import { spanOf } from "../../syntax/location";
import type { SourceFile } from "../../workspace/index/source-file";
import { versionFieldOf } from "../../workspace/relations/kubernetes-version";
import type { Analysis } from "../analysis";
import type { Lens } from "../lens";
import { obstaclesTo, raisedTo, stageOf } from "./preview";
import { isBlocker, summarize } from "./summary";
import { statedMinorOf, trackOf } from "./tracks";

/** On each version line: what stands in the way of the next minor. */
export function upgradeLenses(analysis: Analysis, file: SourceFile, isWanted: (at: Lens["at"]) => boolean): Lens[] {
  return file.manifests.flatMap((manifest) => {
    const [current, field] = [statedMinorOf(manifest), versionFieldOf(manifest)];
    if (!current || !field || atLeast(current, newestKubernetes()) || !isWanted(spanOf(field))) return [];
    const track = trackOf(analysis.workspace.view(), manifest, current);
    const from = stageOf(analysis, track);
    const next = addMinors(current, 1);
    const obstacles = obstaclesTo(analysis, track, { from, to: raisedTo(from, next) });
    const title = `${next}: ${summarize(obstacles)}`;
    const items = obstacles
      .toSorted((a, b) => Number(isBlocker(b)) - Number(isBlocker(a)))
      .map((finding) => ({
        text: `${isBlocker(finding) ? "Blocker" : "Warning"}: ${finding.message}`,
        at: finding.span,
      }));
    return { at: spanOf(field), title, actionTitle: `Preview the upgrade to Kubernetes ${title}`, items };
  });
}
