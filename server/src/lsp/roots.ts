import { homedir, tmpdir } from "node:os";
import { dirname } from "node:path";
import { isWithin } from "../base/nearness";
import { repositoryOf } from "../host/git";
import { type Host, unlessUnreadable } from "../host/host";
import type { Session } from "./session";

/** A home or temporary folder, or one above them: its files have nothing to do with each other. */
function isTooWide(host: Host, folder: string): boolean {
  const realPathOf = (path: string): string => host.inspect(path)?.realPath ?? path;
  return [homedir(), tmpdir(), "/tmp", "/var/tmp"].some((wide) => isWithin(realPathOf(wide), realPathOf(folder)));
}

/** The folders to index: the editor's or, where it has none, the repository or folder of each open manifest. */
export function rootsOf({ folders, documents, analysis: { workspace } }: Session): string[] {
  const { host } = workspace;
  const isFit = (folder: string | undefined): folder is string =>
    folder !== undefined && unlessUnreadable(() => isTooWide(host, folder)) === false;
  const stated = folders.filter(isFit);
  if (stated.length > 0) return [...new Set(stated)];
  const implied = documents
    .all()
    .filter(([path, { uri }]) => uri.startsWith("file:") && workspace.file(path)?.isOurs)
    .map(([path]) => dirname(path))
    .flatMap((folder) => [unlessUnreadable(() => repositoryOf(host, folder)), folder].find(isFit) ?? []);
  return [...new Set(implied)];
}
