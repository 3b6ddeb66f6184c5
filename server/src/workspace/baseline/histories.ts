import { dirname, join, relative } from "node:path";
import { memoize } from "../../base/memoize";
import { isWithin } from "../../base/nearness";
import { Repository, repositoryOf } from "../../host/git";
import { unlessUnreadable } from "../../host/host";
import type { Workspace } from "../workspace";

/** The files that are compared with one commit of one repository. */
export interface History {
  repository: Repository;
  /** As the user stated it. */
  ref: string | undefined;
  /** For a submodule or nested repository: the one around it, in which the user's ref is to be resolved. */
  outer: Repository | undefined;
  /** The real path of each file in view, by its path in the workspace. */
  files: Map<string, string>;
}

/** Sorts the paths in view by the repository and ref that they are compared with. */
export class Histories {
  private readonly byKey = new Map<string, History>();
  /** Paths that want a baseline, but lie in no repository that git may be run in. */
  readonly strays = new Set<string>();
  private readonly links = new Map<string, string>();
  private readonly rootRepositories = new Map<string, Repository>();

  private readonly repositoryIn = memoize((folder: string): Repository | undefined => {
    const { host } = this.workspace;
    const top = host.git && repositoryOf(host, folder);
    return host.git && top ? new Repository(host.git, top) : undefined;
  });

  /** `ref` overrides the settings. */
  constructor(
    private readonly workspace: Workspace,
    private readonly ref: string | undefined,
  ) {}

  get all(): History[] {
    return [...this.byKey.values()];
  }

  refFor(path: string): string | undefined {
    return this.ref ?? this.workspace.settings.forFile(path).baseline;
  }

  /** A folder that the user named counts even with no file in view, since all may have been deleted. */
  addRoot(path: string): void {
    const found = this.workspace.host.inspect(path);
    if (found?.type !== "folder") return;
    const repository = this.repositoryIn(found.realPath);
    if (repository) this.rootRepositories.set(found.realPath, repository);
    this.links.set(found.realPath, path);
    this.historyOf(found.realPath, this.ref ?? this.workspace.settings.inFolder(path).baseline);
  }

  addFile(path: string): void {
    const ref = this.refFor(path);
    if (ref === "none") return;
    const realPath = this.realPathOf(path);
    if (realPath !== path) this.links.set(realPath, path).set(this.realPathOf(dirname(path)), dirname(path));
    const history = this.historyOf(dirname(realPath), ref);
    if (history) history.files.set(path, realPath);
    else this.strays.add(path);
  }

  /** A path from git, as the workspace spells it. */
  spelled(realPath: string): string {
    if (this.workspace.file(realPath)) return realPath;
    for (let at = realPath; dirname(at) !== at; at = dirname(at)) {
      const link = this.links.get(at);
      if (link) return join(link, relative(at, realPath));
    }
    return realPath;
  }

  /** A buffer's file may be gone from the disk, or its folder too. */
  private realPathOf(path: string): string {
    const folder = dirname(path);
    const found = unlessUnreadable(() => this.workspace.host.inspect(path))?.realPath;
    return found ?? (folder === path ? path : join(this.realPathOf(folder), relative(folder, path)));
  }

  private historyOf(folder: string, ref: string | undefined): History | undefined {
    const repository = ref === "none" ? undefined : this.repositoryIn(folder);
    if (!repository) return undefined;
    const key = JSON.stringify([repository.top, ref]);
    let history = this.byKey.get(key);
    if (!history) {
      const isInside = ([root]: [string, Repository]): boolean =>
        root !== repository.top && isWithin(repository.top, root);
      history = { repository, ref, outer: [...this.rootRepositories].find(isInside)?.[1], files: new Map() };
      this.byKey.set(key, history);
    }
    return history;
  }
}

/** In a submodule, a ref stands for the commit that the outer repository recorded there. */
export async function commitOf({ repository, ref = "HEAD", outer }: History): Promise<string | undefined> {
  const outerCommit = outer && ref !== "HEAD" ? await outer.baselineCommit(ref) : undefined;
  if (outer && outerCommit)
    return (await outer.recordedCommit(outerCommit, repository.top)) ?? repository.baselineCommit();
  return repository.baselineCommit(ref);
}
