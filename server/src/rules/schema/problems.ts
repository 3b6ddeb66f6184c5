import type { Minor } from "../../catalog/minors";
import { startsWith } from "../../manifest/path";
import type { Manifest } from "../../workspace/manifest";
import type { Context, Report } from "../rule";
import { type SchemaProblem, walkSchema } from "./walk";

const cache = new WeakMap<Manifest, Map<Minor, SchemaProblem[]>>();

function problemsAt(manifest: Manifest, release: Minor): SchemaProblem[] {
  const byRelease = cache.get(manifest) ?? new Map<Minor, SchemaProblem[]>();
  cache.set(manifest, byRelease);
  let problems = byRelease.get(release);
  if (!problems) {
    const found: SchemaProblem[] = [];
    if (manifest.schema) walkSchema(manifest.root, manifest.schema.shape, release, (problem) => found.push(problem));
    problems = found;
    byRelease.set(release, problems);
  }
  return problems;
}

export const hasSchema = ({ schema }: Manifest): boolean => schema !== undefined;

/** A provider's schema is that of one release, and the user's may be newer. */
export function bundledProviderOf({ schema }: Manifest): string | undefined {
  const { id, title, tag } = schema?.project ?? {};
  return tag && id !== "kops" && id !== "cluster-api" ? `${title} ${tag}` : undefined;
}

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
      releases: (release) => problemsAt(manifest, release).some(({ at }) => startsWith(problem.at.path, at.path)),
    });
  }
}
