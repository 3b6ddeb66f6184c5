import { dirname } from "node:path";
import { memoize } from "../catalog/data";
import { baselineCommit, repositoryOf, textsAt } from "./git";
import type { Workspace } from "./workspace";

/** Reads the baselines of files from git. `ref` overrides the settings. */
export async function loadBaselines(workspace: Workspace, paths: string[], ref?: string): Promise<void> {
  const { host } = workspace;
  if (!host.git) return;
  const repositoryIn = memoize((folder: string) => repositoryOf(host, folder));
  const batches = new Map<string, { repository: string; ref?: string; paths: string[] }>();
  for (const path of paths) {
    const repository = repositoryIn(dirname(path));
    const wanted = ref ?? workspace.settings.forFile(path).baseline;
    if (!repository || wanted === "none") continue;
    const batch = batches.get(`${wanted} ${repository}`) ?? { repository, ref: wanted, paths: [] };
    batches.set(`${wanted} ${repository}`, batch);
    batch.paths.push(path);
  }
  for (const batch of batches.values()) {
    const commit = await baselineCommit(host.git, batch.repository, batch.ref);
    const texts = commit ? await textsAt(host.git, batch.repository, commit, batch.paths) : undefined;
    for (const path of batch.paths) workspace.setBaseline(path, texts?.get(path));
  }
}
