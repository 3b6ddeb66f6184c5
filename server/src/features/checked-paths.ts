import { relatedFiles } from "../workspace/relations/related-files";
import type { Analysis } from "./analysis";
import { lossFindingsOf } from "./losses";

interface CheckedPaths {
  /** The files in view, and those that expansions ask for or that have lost a cluster, which need not exist. */
  all: Set<string>;
  /** Those that share a cluster or an expansion with the given files, and so are the likeliest to feel an edit there. */
  near: string[];
}

/** The files that may have findings. */
export function* checkedPaths(analysis: Analysis, around: string[]): Generator<void, CheckedPaths> {
  const { workspace, expansions } = analysis;
  const { files } = expansions;
  yield* files.updating();
  const read = [...files.byPath.values()].flatMap((rendered) => [...rendered.read]);
  const readBeside = around.flatMap((path) => files.readersOf(path)).flatMap((rendered) => [...rendered.read]);
  const withLosses = lossFindingsOf(analysis).map(({ span }) => span.path);
  return {
    all: new Set([...workspace.current.files.keys(), ...read, ...withLosses]),
    near: [...relatedFiles(workspace.view(), around), ...readBeside],
  };
}
