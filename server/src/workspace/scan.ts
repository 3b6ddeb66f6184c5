import { dirname, join, relative, sep } from "node:path";
import type { Ignore } from "ignore";
import { UserError } from "./host";
import type { Workspace } from "./workspace";

const MANIFEST_NAME = /\.(?:ya?ml|tmpl|tpl|gotmpl|j2|tftpl)$/i;
const NEVER_ENTERED = new Set([".git", "node_modules"]);

export const mayBeManifest = (path: string): boolean => MANIFEST_NAME.test(path);

interface IgnoreFile {
  folder: string;
  patterns: Ignore;
}

function withIgnoreFile({ host }: Workspace, above: IgnoreFile[], folder: string): IgnoreFile[] {
  const text = host.readText(join(folder, ".gitignore"));
  if (text === undefined) return above;
  const ignore = require("ignore") as typeof import("ignore");
  return [{ folder, patterns: ignore().add(text) }, ...above];
}

/** The `.gitignore` files that reach a folder from above, nearest first. */
function ignoreFilesAbove(workspace: Workspace, folder: string): IgnoreFile[] {
  const parents: string[] = [];
  for (let at = folder; !workspace.host.inspect(join(at, ".git")); at = dirname(at)) {
    if (dirname(at) === at) return [];
    parents.unshift(dirname(at));
  }
  return parents.reduce<IgnoreFile[]>((above, parent) => withIgnoreFile(workspace, above, parent), []);
}

function isIgnored(ignoreFiles: IgnoreFile[], path: string, isFolder: boolean): boolean {
  for (const { folder, patterns } of ignoreFiles) {
    const { ignored, unignored } = patterns.test(relative(folder, path).replaceAll(sep, "/") + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The files under a folder that may hold manifests, less what `.gitignore` and the settings exclude. */
export function* manifestPaths(workspace: Workspace, root: string): Generator<string> {
  const { host, settings } = workspace;
  const seen = new Set<string>();
  // A folder that was asked for by name is entered even if git ignores it.
  const above = ignoreFilesAbove(workspace, root);
  const pending = [{ path: root, ignoreFiles: isIgnored(above, root, true) ? [] : above }];
  for (let next = pending.shift(); next; next = pending.shift()) {
    const { path: folder } = next;
    try {
      const realPath = host.inspect(folder)?.realPath ?? folder;
      if (seen.has(realPath)) continue;
      seen.add(realPath);
      const ignoreFiles = withIgnoreFile(workspace, next.ignoreFiles, folder);
      for (const { name, type } of host.list(folder).sort((a, b) => (a.name < b.name ? -1 : 1))) {
        const path = join(folder, name);
        const isFolder = type === "folder";
        if (isFolder ? NEVER_ENTERED.has(name) : type === "other" || !mayBeManifest(name)) continue;
        if (isIgnored(ignoreFiles, path, isFolder) || settings.inFolder(folder).isExcluded(path)) continue;
        if (isFolder) pending.push({ path, ignoreFiles });
        else yield path;
      }
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      workspace.onProblem(error);
    }
  }
}
