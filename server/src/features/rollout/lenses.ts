import type { SourceFile } from "../../workspace/index/source-file";
import type { Analysis } from "../analysis";
import type { Lens } from "../lens";
import { findingRollouts } from ".";
import { previewsOf } from "./previews";

/** Above each changed object, or each edited line that expansions read: what applying it does to machines. */
export function* rolloutLenses(analysis: Analysis, file: SourceFile): Generator<void, Lens[]> {
  return previewsOf(yield* findingRollouts(analysis, file)).map(({ at, summary, items }) => ({
    at,
    title: summary,
    actionTitle: `Preview the rollout: this edit ${summary}`,
    items,
  }));
}
