import { memoizeOn } from "../../catalog/memoize";
import { atLeast, type Minor } from "../../catalog/minors";
import { childShape, type Shape } from "../../catalog/shape";
import { isNull, type Node } from "../../manifest/nodes";
import { type Path, startsWith } from "../../manifest/path";
import { bundledProviderOf, type Manifest, type ObjectType } from "../../workspace/manifest";
import { perManifest } from "../per-manifest";
import type { Context, Report } from "../rule";
import { type SchemaProblem, walkSchema } from "./walk";

function problemsOf({ schema, root }: Manifest, release: Minor, along?: Path): SchemaProblem[] {
  const found: SchemaProblem[] = [];
  if (schema) walkSchema(root, schema.shape, release, (problem) => found.push(problem), along);
  return found;
}

const problemsAt = perManifest(problemsOf);

export const specFitsSchema = (manifest: Manifest, release: Minor): boolean =>
  problemsAt(manifest, release).every(({ at }) => at.path[0] !== "spec");

function newestFieldIn(node: Node | undefined, shape: Shape | undefined): Minor {
  let newest = shape?.since ?? "0.0";
  for (const entry of shape && node && node.kind !== "scalar" ? node.entries : []) {
    if (entry.conditional || entry.templatedKey || isNull(entry.node)) continue;
    const since = newestFieldIn(entry.node, childShape(shape, entry.key));
    if (since !== newest && atLeast(since, newest)) newest = since;
  }
  return newest;
}

/** The API server refuses a field that its release lacks, so an object that has one is meant for no earlier release. */
const oldestReleaseFor = memoizeOn(({ root, schema, isKops }: Manifest) =>
  newestFieldIn(root.node, isKops ? undefined : schema?.shape),
);

export const hasSchema = ({ schema }: ObjectType): boolean => schema !== undefined;

/** Reports the schema problems of one kind, each for the releases that have it. One walk serves all the schema rules. */
export function reportProblems<Kind extends SchemaProblem["kind"]>(
  manifest: Manifest,
  { report, target }: Context,
  kind: Kind,
  describe: (problem: SchemaProblem & { kind: Kind }) => Report | undefined,
): void {
  const provider = bundledProviderOf(manifest);
  for (const problem of problemsAt(manifest, target.release)) {
    const described = problem.kind === kind ? describe(problem as SchemaProblem & { kind: Kind }) : undefined;
    if (!described) continue;
    report({
      ...described,
      message: provider ? `${described.message} (Judged by ${provider}.)` : described.message,
      releases: (release) =>
        release === target.release ||
        problemsOf(manifest, release, problem.at.path).some(({ at }) => startsWith(problem.at.path, at.path)) ||
        !atLeast(release, oldestReleaseFor(manifest)),
    });
  }
}
