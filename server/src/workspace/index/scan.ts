import { join } from "node:path";
import { foldersAbove, isWithin } from "../../base/nearness";
import { repositoryOf } from "../../host/git";
import { unlessUnreadable } from "../../host/host";
import type { Workspace } from "../workspace";
import { isUnrelatedJson, mayBeManifest } from "./file-names";
import { GitIgnored, IGNORE_FILE, type IgnoreFile, matchesIgnoreFiles, withIgnoreFile } from "./ignored";

const NEVER_ENTERED = new Set([".git", "node_modules"]);

export interface Folder {
  path: string;
  /** The `.gitignore` files that reach it from above, nearest first. */
  ignoreFiles: IgnoreFile[];
  /** The folder in which to ask git what is ignored here. Undefined where git cannot say. */
  gitRoot?: string;
}

/** A folder, or a file with the name of a manifest, that a search passed by. */
export interface SkippedPath {
  path: string;
  reason: "ignored" | "excluded" | "link";
}

export interface Listing {
  files: string[];
  folders: Folder[];
  skipped: SkippedPath[];
}

function folderAt({ host }: Workspace, path: string, ignoreFiles: IgnoreFile[]): Folder {
  return { path, ignoreFiles, gitRoot: host.git && path };
}

/** A folder that was asked for by name is entered even if git ignores it. */
export function rootFolder(workspace: Workspace, path: string): Folder {
  const top = unlessUnreadable(() => repositoryOf(workspace.host, path), workspace.onProblem);
  const above = foldersAbove(path)
    .filter((folder) => top !== undefined && isWithin(folder, top))
    .reduceRight<IgnoreFile[]>((outer, folder) => withIgnoreFile(workspace, outer, folder), []);
  const isOutsideGit = top === undefined || matchesIgnoreFiles(above, path, true);
  return isOutsideGit ? { path, ignoreFiles: [] } : folderAt(workspace, path, above);
}

/** What may hold manifests in one folder, less what git ignores and the settings exclude. Links to folders are left. */
export function listFolder(workspace: Workspace, folder: Folder, gitIgnored: GitIgnored): Listing {
  const { host, settings, onProblem } = workspace;
  const { gitRoot } = folder;
  const entries = unlessUnreadable(() => host.list(folder.path), onProblem) ?? [];
  const hasIgnoreFile = entries.some(({ name }) => name === IGNORE_FILE);
  const ignoreFiles = hasIgnoreFile ? withIgnoreFile(workspace, folder.ignoreFiles, folder.path) : folder.ignoreFiles;
  const ignoredByGit = gitRoot === undefined ? undefined : gitIgnored.under(gitRoot);
  const { files, folders, skipped }: Listing = { files: [], folders: [], skipped: [] };
  for (const { name, type } of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder.path, name);
    const isNamedSo = mayBeManifest(name);
    const target =
      type === "link" ? unlessUnreadable(() => host.inspect(path), isNamedSo ? onProblem : undefined) : { type };
    if (target?.type === "folder" ? NEVER_ENTERED.has(name) : target?.type !== "file" || !isNamedSo) continue;
    if (ignoredByGit?.has(path) ?? matchesIgnoreFiles(ignoreFiles, path, type === "folder")) {
      skipped.push({ path, reason: "ignored" });
    } else if (settings.inFolder(folder.path).isExcluded(path)) skipped.push({ path, reason: "excluded" });
    else if (target?.type === "file") files.push(path);
    else if (type === "link") skipped.push({ path, reason: "link" });
    else {
      // A repository inside another follows only its own rules.
      const isRepository = unlessUnreadable(() => host.inspect(join(path, ".git"))) !== undefined;
      folders.push(isRepository ? folderAt(workspace, path, []) : { path, ignoreFiles, gitRoot });
    }
  }
  return { files, folders, skipped };
}

/** The listing of a folder, then those of the folders under it. */
export async function* listingsUnder(workspace: Workspace, root: string): AsyncGenerator<Listing> {
  const gitIgnored = new GitIgnored(workspace.host);
  const pending = [rootFolder(workspace, root)];
  for (const folder of pending) {
    if (folder.gitRoot === folder.path) await gitIgnored.ask(folder.path);
    const listing = listFolder(workspace, folder, gitIgnored);
    pending.push(...listing.folders);
    yield listing;
  }
}

/** Brings a file that a search found up to date. */
export function loadFound(workspace: Workspace, path: string): void {
  if (!isUnrelatedJson(workspace.host, path) || workspace.file(path)) workspace.load(path);
}
