import type { SourceFile } from "../workspace/index/source-file";
import type { Analysis } from "./analysis";
import type { Lens } from "./lens";
import { rolloutLenses } from "./rollout/lenses";
import { upgradeLenses } from "./upgrade/lenses";

/** `isWanted` lets a provider skip the work for lenses on other lines. */
type LensProvider = (analysis: Analysis, file: SourceFile, isWanted: (at: Lens["at"]) => boolean) => Lens[];

const providers: LensProvider[] = [upgradeLenses, rolloutLenses];

/** The lenses of a file, or only those on one line. */
export function lensesIn(analysis: Analysis, file: SourceFile, line?: number): Lens[] {
  const isWanted = (at: Lens["at"]): boolean =>
    line === undefined || file.lines.positionAt(file.startOf(at.document) + at.start).line === line;
  return providers.flatMap((provider) => provider(analysis, file, isWanted)).filter(({ at }) => isWanted(at));
}
