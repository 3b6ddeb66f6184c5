import { dirname, join } from "node:path";
import { foldersAbove } from "../base/nearness";
import type { Sources } from "../workspace/sources/sources";

/** Keeps a search quick beside a crowded folder. */
const FOLDERS_PER_SEARCH = 200;

export const filesIn = (sources: Sources, folder: string): string[] =>
  sources.list(folder).flatMap(({ name, type }) => (type === "file" || type === "link" ? join(folder, name) : []));

export const foldersIn = (sources: Sources, folder: string): string[] =>
  sources
    .list(folder)
    .filter(({ name, type }) => type === "folder" && !name.startsWith(".") && name !== "node_modules")
    .map(({ name }) => join(folder, name));

/** The files in a folder and in those down to some depth below it, the shallowest first. */
export function filesUnder(sources: Sources, root: string, mostDepth = 6): string[] {
  const pending = [{ folder: root, depth: 0 }];
  for (const { folder, depth } of pending) {
    if (depth === mostDepth || pending.length > FOLDERS_PER_SEARCH) break;
    for (const child of foldersIn(sources, folder)) pending.push({ folder: child, depth: depth + 1 });
  }
  return pending.slice(0, FOLDERS_PER_SEARCH).flatMap(({ folder }) => filesIn(sources, folder));
}

/** What a path on a command line stands for: the file, or all those under the folder. */
export const filesAt = (sources: Sources, path: string): string[] =>
  filesIn(sources, dirname(path)).includes(path) && sources.list(path).length === 0
    ? [path]
    : filesUnder(sources, path).sort();

/** A file's folder and those above it, nearest first, up to the top of its repository. */
export function foldersAround(sources: Sources, path: string, most = Number.POSITIVE_INFINITY): string[] {
  const folders = foldersAbove(path).slice(0, most);
  const top = folders.findIndex((folder) => sources.list(folder).some(({ name }) => name === ".git"));
  return top < 0 ? folders : folders.slice(0, top + 1);
}
