import type { SourceFile } from "../../workspace/index/source-file";
import type { Analysis } from "../analysis";
import type { Lens } from "../lens";
import { headOf, rolloutsIn } from ".";

/** Above each changed object: what applying it does to machines. */
export function rolloutLenses(
  { workspace }: Analysis,
  file: SourceFile,
  isWanted: (at: Lens["at"]) => boolean,
): Lens[] {
  return rolloutsIn(workspace, file, (manifest) => isWanted(headOf(manifest))).map(({ manifest, summary, fields }) => ({
    at: headOf(manifest),
    title: summary,
    actionTitle: `Preview the rollout: this edit ${summary}`,
    items: fields.map(({ name, words, at }) => ({ text: `${name} ${words}`, at })),
  }));
}
