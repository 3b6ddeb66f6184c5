import { finish } from "../base/slices";
import type { SourceFile } from "../workspace/index/source-file";
import type { Analysis } from "./analysis";
import type { Lens } from "./lens";
import { rolloutLenses } from "./rollout/lenses";
import { upgradeLenses } from "./upgrade/lenses";

/** `isWanted` lets a provider skip the work for lenses on other lines. */
type LensProvider = (
  analysis: Analysis,
  file: SourceFile,
  isWanted: (at: Lens["at"]) => boolean,
) => Generator<void, Lens[]>;

const providers: LensProvider[] = [upgradeLenses, rolloutLenses];

/** As `lensesIn`, in steps between which the editor can be answered. */
export function* findingLenses(analysis: Analysis, file: SourceFile, line?: number): Generator<void, Lens[]> {
  const isWanted = (at: Lens["at"]): boolean =>
    line === undefined || file.lines.positionAt(file.startOf(at.document) + at.start).line === line;
  const lenses: Lens[] = [];
  for (const provider of providers) lenses.push(...(yield* provider(analysis, file, isWanted)));
  return lenses.filter(({ at }) => isWanted(at));
}

/** The lenses of a file, or only those on one line. */
export const lensesIn = (analysis: Analysis, file: SourceFile, line?: number): Lens[] =>
  finish(findingLenses(analysis, file, line));
