import { join, relative, sep } from "node:path";
import type { Ignore } from "ignore";
import { foldersAbove, isWithin } from "../../base/nearness";
import { repositoryOf } from "../../host/git";
import { unlessUnreadable } from "../../host/host";
import type { Workspace } from "../workspace";

export const IGNORE_FILE = ".gitignore";

const MANIFEST_NAME = /\.(?:ya?ml|tmpl|tpl|gotmpl|j2|tftpl)$/i;
const NEVER_ENTERED = new Set([".git", "node_modules"]);

export const mayBeManifest = (path: string): boolean => MANIFEST_NAME.test(path);

interface IgnoreFile {
  folder: string;
  patterns: Ignore;
}

export interface Folder {
  path: string;
  /** The `.gitignore` files that reach it from above, nearest first. */
  ignoreFiles: IgnoreFile[];
}

interface Listing {
  files: string[];
  folders: Folder[];
}

function withIgnoreFile(workspace: Workspace, above: IgnoreFile[], folder: string): IgnoreFile[] {
  const text = unlessUnreadable(() => workspace.host.readText(join(folder, IGNORE_FILE)), workspace.onProblem);
  if (text === undefined) return above;
  const ignore = require("ignore") as typeof import("ignore");
  return [{ folder, patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) }, ...above];
}

function isIgnored(ignoreFiles: IgnoreFile[], path: string, isFolder: boolean): boolean {
  for (const { folder, patterns } of ignoreFiles) {
    const { ignored, unignored } = patterns.test(relative(folder, path).replaceAll(sep, "/") + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** A folder that was asked for by name is entered even if git ignores it. */
export function rootFolder(workspace: Workspace, path: string): Folder {
  const top = unlessUnreadable(() => repositoryOf(workspace.host, path), workspace.onProblem);
  const above = foldersAbove(path)
    .filter((folder) => top !== undefined && isWithin(folder, top))
    .reduceRight<IgnoreFile[]>((outer, folder) => withIgnoreFile(workspace, outer, folder), []);
  return { path, ignoreFiles: isIgnored(above, path, true) ? [] : above };
}

/** What may hold manifests in one folder, less what `.gitignore` and the settings exclude. Links to folders are left. */
export function listFolder(workspace: Workspace, { path: folder, ignoreFiles: above }: Folder): Listing {
  const { host, settings } = workspace;
  const entries = unlessUnreadable(() => host.list(folder), workspace.onProblem) ?? [];
  const has = (wanted: string): boolean => entries.some(({ name }) => name === wanted);
  // A repository inside another follows only its own rules.
  const inherited = has(".git") ? [] : above;
  const ignoreFiles = has(IGNORE_FILE) ? withIgnoreFile(workspace, inherited, folder) : inherited;
  const listing: Listing = { files: [], folders: [] };
  for (const { name, type } of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const isFolder = type === "folder";
    if (isFolder ? NEVER_ENTERED.has(name) : !mayBeManifest(name)) continue;
    const path = join(folder, name);
    if (isIgnored(ignoreFiles, path, isFolder) || settings.inFolder(folder).isExcluded(path)) continue;
    if (isFolder) listing.folders.push({ path, ignoreFiles });
    else if (type === "file" || unlessUnreadable(() => host.inspect(path), workspace.onProblem)?.type === "file")
      listing.files.push(path);
  }
  return listing;
}

/** The files under a folder that may hold manifests. */
export function* manifestPaths(workspace: Workspace, root: string): Generator<string> {
  const pending = [rootFolder(workspace, root)];
  for (const folder of pending) {
    const { files, folders } = listFolder(workspace, folder);
    pending.push(...folders);
    yield* files;
  }
}
