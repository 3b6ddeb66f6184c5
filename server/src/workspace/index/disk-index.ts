import { dirname, join } from "node:path";
import { foldersAbove } from "../../base/nearness";
import { unlessUnreadable } from "../../host/host";
import { CONFIG_FILE } from "../settings/config";
import { VERSION_FILES } from "../settings/version-files";
import type { Workspace } from "../workspace";
import { type Folder, IGNORE_FILE, listFolder, rootFolder } from "./scan";

/** The files that decide what is indexed, and how it is judged. */
export const GUIDE_FILES = [IGNORE_FILE, CONFIG_FILE, ...VERSION_FILES];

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
  private readonly guideStamps = new Map<string, string>();

  constructor(
    private readonly workspace: Workspace,
    /** An open file's text comes from the editor. */
    private readonly isOpen: (path: string) => boolean,
  ) {}

  get hasWork(): boolean {
    return this.pending.size > 0;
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
    for (const root of this.roots) this.enqueue(rootFolder(this.workspace, root), true);
  }

  /** Takes note that a file or folder may have been created, changed or deleted. */
  touch(path: string): void {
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
    if (this.visited.get(dirname(path))?.stamps.has(path)) this.workspace.load(path);
    else this.workspace.unload(path);
    this.revision++;
  }

  /** Does the pending visits, those on the way to `urgent` folders first. Yields each folder as it is done. */
  *work(urgent: () => string[]): Generator<string | undefined> {
    while (this.hasWork) {
      const [oldest = ""] = this.pending.keys();
      const path = urgent().find((folder) => this.pending.has(folder)) ?? oldest;
      const visit = this.pending.get(path) as Visit;
      this.pending.delete(path);
      yield* this.visit(visit);
      yield path;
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
      const stamp = GUIDE_FILES.map((name) => this.stampOf(join(folder, name))).join();
      const previous = this.guideStamps.get(folder) ?? stamp;
      this.guideStamps.set(folder, stamp);
      if (previous === stamp) continue;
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

  private *visit({ folder, isDeep }: Visit): Generator<undefined> {
    const { path } = folder;
    this.checkGuides([path]);
    const { files, folders } = listFolder(this.workspace, folder);
    const previous = this.visited.get(path);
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
      if (!this.isOpen(file)) this.workspace.load(file);
      this.revision++;
    }
  }

  private drop(path: string): void {
    if (this.roots.includes(path)) return;
    const visited = this.visited.get(path);
    this.visited.delete(path);
    this.pending.delete(path);
    for (const file of visited?.stamps.keys() ?? []) this.unload(file);
    for (const subfolder of visited?.subfolders ?? []) this.drop(subfolder);
  }

  private unload(path: string): void {
    if (!this.isOpen(path)) this.workspace.unload(path);
    this.revision++;
  }
}
