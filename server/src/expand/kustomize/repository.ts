import { join } from "node:path";
import { foldersAbove, isWithin } from "../../base/nearness";
import { IGNORE_FILE, ignoreFileOf, matchesIgnoreFiles } from "../../workspace/index/ignored";
import type { Sources } from "../../workspace/sources/sources";

/** The top of the repository that holds a file. The search ends early at a folder that also holds `other`. */
export function repositoryOf(sources: Sources, file: string, other?: string): string | undefined {
  const isTop = (folder: string): boolean => sources.list(folder).some(({ name }) => name === ".git");
  return foldersAbove(file).find((folder) => (other !== undefined && isWithin(other, folder)) || isTop(folder));
}

/** A missing path that git ignores is one that a script makes, or that each user keeps to themselves. */
export function isIgnored(sources: Sources, path: string): boolean {
  const top = repositoryOf(sources, path);
  const ignoreFiles = foldersAbove(path).flatMap((folder) => {
    const text = top === undefined || isWithin(folder, top) ? sources.text(join(folder, IGNORE_FILE)) : undefined;
    return text === undefined ? [] : ignoreFileOf(folder, text);
  });
  return [false, true].some((isFolder) => matchesIgnoreFiles(ignoreFiles, path, isFolder));
}
