import { memoizeOn } from "../../catalog/memoize";
import { atLeast, type Minor } from "../../catalog/minors";
import { childShape, type Shape } from "../../catalog/shape";
import { type Path, startsWith } from "../../manifest/path";
import type { Value } from "../../manifest/value";
import { bundledProviderOf, type Manifest } from "../../workspace/manifest";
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

function newestFieldIn(value: Value, shape: Shape | undefined): Minor {
  if (!shape || value.isAbsent || value.isConditional) return "0.0";
  return value.children
    .map((child) => newestFieldIn(child, childShape(shape, child.key)))
    .reduce((newest, since) => (atLeast(newest, since) ? newest : since), shape.since ?? "0.0");
}

/** The API server refuses a field that its release lacks, so an object that has one is meant for no earlier release. */
const oldestReleaseFor = memoizeOn(({ root, schema, isKops }: Manifest) =>
  newestFieldIn(root, isKops ? undefined : schema?.shape),
);

export const hasSchema = ({ schema }: Manifest): boolean => schema !== undefined;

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
        !atLeast(release, oldestReleaseFor(manifest)) ||
        problemsOf(manifest, release, problem.at.path).some(({ at }) => startsWith(problem.at.path, at.path)),
    });
  }
}
