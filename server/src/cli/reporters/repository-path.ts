import { dirname, relative, sep } from "node:path";
import { memoize } from "../../base/memoize";
import { repositoryOf } from "../../host/git";
import { nodeHost } from "../../host/node-host";
import { displayPath } from "../terminal";

/** From the top of the repository, where GitHub looks for it, whatever the working directory. */
export const repositoryPath = memoize((path: string): string => {
  // The working directory's repository comes first, so that a file in its submodule keeps the submodule's folder.
  const top = [process.cwd(), dirname(path)]
    .map((folder) => repositoryOf(nodeHost, folder))
    .find((folder) => folder !== undefined && path.startsWith(folder + sep));
  return top === undefined ? displayPath(path) : relative(top, path).replaceAll(sep, "/");
});
