import { dirname, join, relative, sep } from "node:path";
import { type Host, UserError } from "./host";

type Git = NonNullable<Host["git"]>;

/** The top of the working tree that holds a folder. */
export function repositoryOf(host: Host, folder: string): string | undefined {
  if (host.inspect(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : repositoryOf(host, dirname(folder));
}

/** `HEAD`, or its merge base with a ref. Undefined before the first commit, or without git. */
export async function baselineCommit(git: Git, repository: string, ref = "HEAD"): Promise<string | undefined> {
  const args =
    ref === "HEAD" ? ["rev-parse", "--verify", "--quiet", "HEAD"] : ["merge-base", "--end-of-options", ref, "HEAD"];
  const { status, output } = await git(repository, args);
  if (status === 0) return output.toString().trim();
  if (ref === "HEAD") return undefined;
  throw new UserError(`The baseline "${ref}" is not a commit that shares history with HEAD in ${repository}.`);
}

/** The texts of files at a commit, read by one process. Files that it lacks are left out. */
export async function textsAt(
  git: Git,
  repository: string,
  commit: string,
  paths: string[],
): Promise<Map<string, string>> {
  const requests = paths.map((path) => `${commit}:${relative(repository, path).replaceAll(sep, "/")}\n`);
  const { output } = await git(repository, ["cat-file", "--batch"], requests.join(""));
  const texts = new Map<string, string>();
  let at = 0;
  for (const path of paths) {
    const headerEnd = output.indexOf("\n", at);
    const size = /^\w+ \w+ (\d+)$/.exec(output.toString("utf8", at, headerEnd))?.[1];
    at = headerEnd + 1;
    if (size === undefined) continue;
    texts.set(path, new TextDecoder().decode(output.subarray(at, at + Number(size))));
    at += Number(size) + 1;
  }
  return texts;
}
