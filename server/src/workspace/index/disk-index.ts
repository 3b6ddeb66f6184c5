import { basename, dirname, join } from "node:path";
import { foldersAbove } from "../../base/nearness";
import { unlessUnreadable } from "../../host/host";
import { mayBeClusterctlFile } from "../settings/clusterctl-files";
import { CONFIG_FILES } from "../settings/config";
import { mayHintAtRelease } from "../settings/release-hints";
import { mayBeVersionFile, versionFilesIn } from "../settings/version-files";
import type { Workspace } from "../workspace";
import { isUnrelatedJson } from "./file-names";
import { GitIgnored, IGNORE_FILE } from "./ignored";
import { type Folder, type Listing, listFolder, loadFound, rootFolder } from "./scan";

const GUIDE_FILES = [IGNORE_FILE, ...CONFIG_FILES];

/** Whether a path may be an ignore, config or version file: one that decides what is indexed, or how it is judged. */
export const mayBeGuide = (path: string): boolean =>
  GUIDE_FILES.includes(basename(path)) ||
  mayBeVersionFile(basename(path)) ||
  mayBeClusterctlFile(path) ||
  mayHintAtRelease(path);

interface Visited {
  folder: Folder;
  subfolders: string[];
  /** Each file's stamp when it was last loaded. */
  stamps: Map<string, string | undefined>;
}

interface Visit {
  folder: Folder;
  /** Known subfolders are visited too. New ones always are. */
  isDeep: boolean;
  /** This visit has already waited for git to list what it ignores, and does not wait again. */
  hasWaited?: boolean;
}

function hasNewEntries({ files, folders }: Listing, { stamps, subfolders }: Visited): boolean {
  const known = new Set(subfolders);
  return files.some((file) => !stamps.has(file)) || folders.some(({ path }) => !known.has(path));
}

/**
 * Keeps the workspace in step with the folders under some roots. Whatever the cause, the remedy is the same: list a
 * folder again, and load the files whose stamp has changed.
 */
export class DiskIndex {
  /** Rises whenever a file is loaded or dropped, or the settings are read anew. */
  revision = 0;
  private roots: string[] = [];
  private readonly visited = new Map<string, Visited>();
  private readonly pending = new Map<string, Visit>();
  /** Visits that cannot go on until git has said what it ignores. */
  private readonly waiting = new Map<string, Visit>();
  private readonly gitIgnored: GitIgnored;
  private readonly guideStamps = new Map<string, string>();

  constructor(
    private readonly workspace: Workspace,
    /** An open file's text comes from the editor. */
    private readonly isOpen: (path: string) => boolean,
  ) {
    this.gitIgnored = new GitIgnored(workspace.host);
  }

  get hasWork(): boolean {
    return this.pending.size > 0 || this.waiting.size > 0;
  }

  get folders(): Iterable<string> {
    return this.visited.keys();
  }

  setRoots(roots: string[]): void {
    const previous = this.roots;
    if (roots.length === previous.length && roots.every((root) => previous.includes(root))) return;
    this.roots = roots;
    for (const root of previous) this.drop(root);
    this.rescan();
  }

  rescan(): void {
    this.gitIgnored.forget();
    for (const root of this.roots) this.enqueue(rootFolder(this.workspace, root), true);
  }

  /** Takes note that a file or folder may have been created, changed or deleted. */
  touch(path: string): void {
    if (this.workspace.sources.hasRead(path)) this.revision++;
    this.workspace.sources.forgetDisk(path);
    // Named and pulled CRDs count even where git ignores them.
    if (this.workspace.readsCrdsFrom(path) && !this.isOpen(path)) this.release(path);
    const itself = this.visited.get(path);
    if (itself) this.enqueue(itself.folder, true);
    const holder = foldersAbove(path).find((folder) => this.visited.has(folder));
    const around = this.visited.get(holder ?? "");
    if (around) this.enqueue(around.folder, false);
  }

  /** Takes a file from the disk again, as when its buffer is closed. */
  release(path: string): void {
    if (this.visited.get(dirname(path))?.stamps.has(path)) loadFound(this.workspace, path);
    else this.workspace.unload(path);
    this.revision++;
  }

  /** Does the pending visits, those on the way to `urgent` folders first. Yields each folder as it is done. */
  *work(urgent: () => string[]): Generator<string | undefined> {
    while (this.pending.size > 0) {
      const [oldest = ""] = this.pending.keys();
      const path = urgent().find((folder) => this.pending.has(folder)) ?? oldest;
      const visit = this.pending.get(path) as Visit;
      this.pending.delete(path);
      yield* this.visit(visit);
      yield path;
    }
  }

  /** Asks git for the visits that wait for it, and hands them back to `work`. */
  async askGit(): Promise<void> {
    const visits = [...this.waiting.values()];
    for (const root of new Set(visits.flatMap(({ folder }) => folder.gitRoot ?? []))) await this.gitIgnored.ask(root);
    for (const visit of visits) {
      const { path } = visit.folder;
      // While git was answering, the visit may have been cancelled or replaced by a newer one.
      if (this.waiting.get(path) !== visit) continue;
      this.waiting.delete(path);
      if (this.pending.has(path)) this.enqueue(visit.folder, visit.isDeep);
      else this.pending.set(path, { ...visit, hasWaited: true });
    }
  }

  /** Looks at folders for changes that nobody reported. What it finds below them is left to `work`. */
  *recheck(paths: Iterable<string>): Generator<undefined> {
    for (const path of paths) {
      const folder = this.visited.get(path)?.folder;
      if (folder) yield* this.visit({ folder, isDeep: false });
      else this.checkGuides([path]);
      yield;
    }
  }

  /** Starts over if an ignore, config or version file has changed in one of these folders. */
  checkGuides(folders: string[]): void {
    for (const folder of folders) {
      const names = [...GUIDE_FILES, ...versionFilesIn(this.workspace.host, folder)];
      const stamp = names.map((name) => this.stampOf(join(folder, name))).join();
      const previous = this.guideStamps.get(folder) ?? stamp;
      this.guideStamps.set(folder, stamp);
      const { clusterctl, hints } = this.workspace.settings;
      if (previous === stamp && !clusterctl.hasChangedIn(folder) && !hints.hasChangedIn(folder)) continue;
      this.workspace.settings.forget();
      this.revision++;
      this.rescan();
    }
  }

  private enqueue(folder: Folder, isDeep: boolean): void {
    if (isDeep || !this.pending.has(folder.path)) this.pending.set(folder.path, { folder, isDeep });
  }

  private stampOf(path: string): string | undefined {
    return unlessUnreadable(() => this.workspace.host.inspect(path))?.stamp;
  }

  private waitForGit({ folder, isDeep }: Visit): undefined {
    this.waiting.set(folder.path, { folder, isDeep: isDeep || this.waiting.get(folder.path)?.isDeep === true });
  }

  private *visit(visit: Visit): Generator<undefined> {
    const { folder, isDeep, hasWaited } = visit;
    const { path, gitRoot } = folder;
    this.checkGuides([path]);
    if (gitRoot && !this.gitIgnored.wasAsked(gitRoot)) return this.waitForGit(visit);
    const listing = listFolder(this.workspace, folder, this.gitIgnored);
    const { files, folders } = listing;
    const previous = this.visited.get(path);
    // Git's last answer says nothing of what has been created since.
    if (gitRoot && !hasWaited && previous && hasNewEntries(listing, previous)) return this.waitForGit(visit);
    const stamps = new Map(files.map((file) => [file, previous?.stamps.get(file)]));
    const subfolders = new Set(folders.map((subfolder) => subfolder.path));
    this.visited.set(path, { folder, stamps, subfolders: [...subfolders] });
    for (const file of previous?.stamps.keys() ?? []) if (!stamps.has(file)) this.unload(file);
    for (const subfolder of previous?.subfolders ?? []) if (!subfolders.has(subfolder)) this.drop(subfolder);
    for (const subfolder of folders) {
      if (!this.roots.includes(subfolder.path) && (isDeep || !this.visited.has(subfolder.path))) {
        this.enqueue(subfolder, true);
      }
    }
    for (const file of files) {
      yield;
      // The folder may have been visited again or dropped during the pause.
      const known = this.visited.get(path)?.stamps;
      const stamp = this.stampOf(file);
      if (!known?.has(file) || known.get(file) === stamp) continue;
      known.set(file, stamp);
      if (!this.isOpen(file)) loadFound(this.workspace, file);
      this.revision++;
    }
  }

  private drop(path: string): void {
    if (this.roots.includes(path)) return;
    const visited = this.visited.get(path);
    this.visited.delete(path);
    this.pending.delete(path);
    this.waiting.delete(path);
    for (const file of visited?.stamps.keys() ?? []) this.unload(file);
    for (const subfolder of visited?.subfolders ?? []) this.drop(subfolder);
  }

  private unload(path: string): void {
    const isUnread = isUnrelatedJson(this.workspace.host, path) && !this.workspace.file(path);
    if (!this.isOpen(path) && !isUnread) this.workspace.unload(path);
    this.revision++;
  }
}
