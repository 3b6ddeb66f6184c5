import { groupBy } from "../../base/groups";
import { counted, listedBriefly } from "../../base/wording";
import { withUnknownsElided } from "../../expand/traced";
import type { Span } from "../../syntax/location";
import { EFFECT_WORDS, EFFECTS, type Rollout } from "./rollout";

/** The rollouts of one line, in words. */
export interface Preview {
  at: Span;
  summary: string;
  /** The summary for a reader who does not see the file: it names the object, if there is only one. */
  headline: string;
  items: Array<{ text: string; at: Span }>;
}

const inCluster = ({ summary, cluster }: Rollout): string => (cluster ? `${summary} (${cluster})` : summary);

function withTitle(rollout: Rollout): string {
  const { manifest, cluster, summary } = rollout;
  const namesItsCluster = manifest.kind === "Cluster" && manifest.name === cluster;
  return `${withUnknownsElided(manifest.title)}: ${namesItsCluster ? summary : inCluster(rollout)}`;
}

function summaryOf(rollouts: Rollout[]): string {
  const effect = EFFECTS.find((one) => rollouts.some((rollout) => rollout.effect === one)) ?? "replace";
  const strongest = rollouts.filter((rollout) => rollout.effect === effect);
  const clusters = [...new Set(strongest.flatMap(({ cluster }) => cluster ?? []))];
  if (strongest.length === 1) return inCluster(strongest[0] as Rollout);
  if (clusters.length === 0) return EFFECT_WORDS[effect];
  return `${EFFECT_WORDS[effect]} in ${counted(clusters.length, "cluster")}: ${listedBriefly(clusters)}`;
}

/** One for each line, however many clusters it reaches. */
export const previewsOf = (rollouts: Rollout[]): Preview[] =>
  [...groupBy(rollouts, ({ at }) => at.document).values()]
    .flatMap((inDocument) => [...groupBy(inDocument, ({ at }) => at.start).values()])
    .map((group) => {
      const first = group[0] as Rollout;
      const { at, fields } = first;
      const summary = summaryOf(group);
      if (group.length > 1) {
        return { at, summary, headline: summary, items: group.map((one) => ({ text: withTitle(one), at })) };
      }
      const items = fields.map((field) => ({ text: `${field.name} ${field.words}`, at: field.at }));
      return { at, summary, headline: withTitle(first), items };
    });
