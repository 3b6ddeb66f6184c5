import { dirname, join, relative, resolve, sep } from "node:path";
import { once } from "../base/memoize";
import { foldersAbove } from "../base/nearness";
import { type GitResult, type Host, UserError } from "./host";

/** Where git keeps a working tree's own state. In a linked worktree or a submodule, `.git` is a file that points there. */
function gitFolderOf(host: Host, top: string): string | undefined {
  const path = join(top, ".git");
  const type = host.inspect(path)?.type;
  if (type === "file") return resolve(top, /^gitdir: (.+)/.exec(host.readText(path) ?? "")?.[1] ?? ".git");
  return type && host.inspect(join(path, "HEAD")) ? path : undefined;
}

/** The top of the working tree that holds a folder. */
export const repositoryOf = (host: Host, folder: string): string | undefined =>
  [folder, ...foldersAbove(folder)].find((top) => gitFolderOf(host, top));

/** Changes when `HEAD` or a ref may have moved. It takes a few looks at the disk, and no process. */
export function historyStamp(host: Host, top: string, ref = "HEAD"): string {
  const own = gitFolderOf(host, top);
  if (!own) return "";
  const common = resolve(own, host.readText(join(own, "commondir"))?.trim() ?? ".");
  const branch = /^ref: (.+)/.exec(host.readText(join(own, "HEAD")) ?? "")?.[1] ?? "HEAD";
  const refs = ["", "refs/heads", "refs/remotes", "refs/tags"].map((place) => join(place, ref));
  const paths = [
    ...["HEAD", "FETCH_HEAD", "reftable/tables.list"].map((name) => join(own, name)),
    ...[branch, ...refs, "packed-refs", "shallow", "reftable/tables.list"].map((name) => join(common, name)),
  ];
  return paths.map((path) => host.inspect(path)?.stamp).join();
}

const namesIn = (output: Buffer): string[] => output.toString().match(/[^\0]+/g) ?? [];

/** The untracked files and folders that git ignores under a folder. Undefined if git cannot say, or ignores it all. */
export async function ignoredUnder(host: Host, folder: string): Promise<Set<string> | undefined> {
  const args = ["ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z"];
  const result = await host.git?.(folder, args).catch(() => undefined);
  if (result?.status !== 0) return undefined;
  const paths = namesIn(result.output).map((name) => resolve(folder, name));
  const ignored = new Set(paths);
  // Git also lists a folder whose files are all ignored. The folder itself is not, and a manifest may be put there
  // later.
  for (const path of paths) ignored.delete(dirname(path));
  return ignored.has(folder) ? undefined : ignored;
}

export class GitMissing extends UserError {}

/** Questions to git about one working tree. Paths are absolute, with links resolved. */
export class Repository {
  /** The keys of git's config that name filters or mark a partial clone. */
  private readonly configKeys = once(async () => {
    const pattern = String.raw`^(filter\.|remote\..*\.promisor$|extensions\.partialclone$)`;
    return namesIn((await this.run(["config", "-z", "--name-only", "--get-regexp", pattern], [0, 1])).output);
  });

  constructor(
    private readonly git: NonNullable<Host["git"]>,
    readonly top: string,
  ) {}

  /** `HEAD`, or its merge base with a ref. Undefined before the first commit. */
  async baselineCommit(ref = "HEAD"): Promise<string | undefined> {
    const commit = await this.objectNamed(ref === "HEAD" ? ref : `${ref}^{commit}`);
    if (ref === "HEAD") return commit;
    const base = commit && (await this.answer(["merge-base", "--end-of-options", commit, "HEAD"]));
    if (base) return base;
    const fault = commit ? "shares no history with HEAD" : "is not a branch, tag or commit";
    const isShallow = (await this.answer(["rev-parse", "--is-shallow-repository"])) === "true";
    const advice = isShallow
      ? " This is a shallow clone: fetch that ref and its history (git fetch --unshallow, or fetch-depth: 0 on GitHub)."
      : "";
    throw new UserError(`The baseline ${JSON.stringify(ref)} ${fault} in ${this.top}.${advice}`);
  }

  /** The commit that a submodule stood at. */
  recordedCommit(commit: string, submodule: string): Promise<string | undefined> {
    return this.objectNamed(this.nameAt(commit, submodule));
  }

  /** The files that may differ from a commit, deleted ones included. Unlike `git diff`, this writes nothing. */
  async changedSince(commit: string): Promise<string[]> {
    const args = [
      ...(await this.withoutFilters()),
      "diff-index",
      "--name-only",
      "-z",
      "--ignore-submodules",
      commit,
      "--",
    ];
    return this.needingObjects(commit, () => this.paths(args));
  }

  untracked(): Promise<string[]> {
    return this.paths(["ls-files", "--others", "--exclude-standard", "-z"]);
  }

  /** The texts of files at a commit, read by one process. Files that it lacks are left out. */
  async textsAt(commit: string, paths: string[]): Promise<Map<string, string>> {
    const texts = new Map<string, string>();
    // Git takes one name a line.
    const wanted = paths.filter((path) => !path.includes("\n"));
    if (wanted.length === 0) return texts;
    const requests = wanted.map((path) => `${this.nameAt(commit, path)}\n`).join("");
    const { output } = await this.needingObjects(commit, () => this.run(["cat-file", "--batch"], [0], requests));
    const decoder = new TextDecoder();
    let at = 0;
    for (const path of wanted) {
      const headerEnd = output.indexOf("\n", at);
      const size = /^\w+ \w+ (\d+)$/.exec(output.toString("utf8", at, headerEnd))?.[1];
      at = headerEnd + 1;
      if (size === undefined) continue;
      texts.set(path, decoder.decode(output.subarray(at, at + Number(size))));
      at += Number(size) + 1;
    }
    // Git may call a file "missing" both when the commit has none and when its content was never fetched.
    if (texts.size < wanted.length && (await this.isPartial())) {
      const listing = ["ls-tree", "-r", "--name-only", "-z", commit];
      const committed = new Set(await this.needingObjects(commit, () => this.paths(listing)));
      if (wanted.some((path) => committed.has(path) && !texts.has(path))) throw this.notFetched(commit);
    }
    return texts;
  }

  /** To compare a file that was saved about when the index was, git would run the filter programs in its config. */
  private async withoutFilters(): Promise<string[]> {
    const keys = (await this.configKeys()).filter((key) => key.startsWith("filter."));
    if (keys.some((key) => key.includes("="))) {
      throw new UserError(
        `Cannot read the baseline in ${this.top}: a git filter with "=" in its name cannot be turned off.`,
      );
    }
    return keys.flatMap((key) => ["-c", `${key}=`]);
  }

  private async isPartial(): Promise<boolean> {
    return (await this.configKeys()).some((key) => !key.startsWith("filter."));
  }

  private async needingObjects<T>(commit: string, read: () => Promise<T>): Promise<T> {
    try {
      return await read();
    } catch (error) {
      throw (await this.isPartial()) ? this.notFetched(commit) : error;
    }
  }

  private notFetched(commit: string): UserError {
    return new UserError(
      `Cannot read the baseline in ${this.top}: this partial clone lacks some of its files. ` +
        `Fetch them with "git diff --stat ${commit}", or clone without --filter.`,
    );
  }

  private nameAt(commit: string, path: string): string {
    return `${commit}:${relative(this.top, path).replaceAll(sep, "/")}`;
  }

  private objectNamed(name: string): Promise<string | undefined> {
    return this.answer(["rev-parse", "--verify", "--quiet", "--end-of-options", name]);
  }

  /** For commands whose status 1 means "there is none". */
  private async answer(args: string[]): Promise<string | undefined> {
    const { status, output } = await this.run(args, [0, 1]);
    return status === 0 ? output.toString().trim() : undefined;
  }

  private async paths(args: string[]): Promise<string[]> {
    const { output } = await this.run(args, [0]);
    return namesIn(output).map((name) => join(this.top, name));
  }

  private async run(args: string[], expected: number[], input?: string): Promise<GitResult> {
    const result = await this.git(this.top, args, input);
    if (result.status === undefined) throw new GitMissing("Cannot read the baseline: git is not installed.");
    if (expected.includes(result.status)) return result;
    const reason = result.errors.replace(/^fatal: /, "").replaceAll(/\s+/g, " ") || `status ${result.status}`;
    throw new UserError(`Cannot read the baseline in ${this.top}. Git says: ${reason}`);
  }
}
