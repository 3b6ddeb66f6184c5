import { dirname } from "node:path";
import type { WorkDoneProgressServerReporter } from "vscode-languageserver/node";
import { foldersAbove } from "../base/nearness";
import { runSlice, runSliced, type Steps, serialized } from "../base/slices";
import { historyStamp, repositoryOf } from "../host/git";
import { loadBaselines } from "../workspace/baseline/load-baselines";
import { DiskIndex } from "../workspace/index/disk-index";
import type { Workspace } from "../workspace/workspace";
import { rootsOf } from "./roots";
import type { Session } from "./session";

const PROGRESS_MILLISECONDS = 300;

/** Takes a slice of some work at each call, and starts it again once it is done. */
function inRounds(start: () => Steps): () => void {
  let steps: Steps | undefined;
  return () => {
    steps ??= start();
    if (runSlice(steps)) steps = undefined;
  };
}

/** The background work of a session: indexing and reading baselines. None of it is on the path of a keystroke. */
export class Indexing {
  readonly disk: DiskIndex;
  /** The text of each open file as it was first seen: its baseline where git has none to give. */
  readonly firstTexts = new Map<string, string>();
  private readonly workspace: Workspace;
  private roots: string[] = [];
  /** The folders that hold open files, and those above. */
  private near: string[] = [];
  private announced = 0;
  private readonly historyStamps = new Map<string, string>();
  private readonly running = new Set<Promise<void>>();

  constructor(private readonly session: Session) {
    this.workspace = session.analysis.workspace;
    this.disk = new DiskIndex(this.workspace, (path) => session.documents.has(path));
  }

  /** Does the pending visits. */
  readonly scan = this.inBackground(() => this.scanWithProgress());

  /** Scans, and announces what has changed. */
  readonly catchUp = this.inBackground(async () => {
    await this.scan();
    if (this.announced === this.disk.revision) return;
    this.announced = this.disk.revision;
    // After a branch switch, the new files must not be judged against the old baseline.
    await this.readBaselines();
  });

  readonly readBaselines = this.inBackground(async () => {
    const { session, workspace } = this;
    session.documents.flush();
    this.hasHistoryMoved();
    await loadBaselines(workspace, {
      paths: [...workspace.current.files.keys()],
      roots: this.roots,
      withoutGit: (path) => this.firstTexts.get(path) ?? workspace.file(path)?.text,
      onProblem: (problem) => session.tell(problem),
    });
    session.changed();
  });

  private readonly recheckNear = inRounds(() => this.disk.recheck(this.near));
  private readonly recheckAll = inRounds(() => this.disk.recheck(this.disk.folders));

  /** Resolves once no background work is left. */
  async idle(): Promise<void> {
    while (this.running.size > 0) await Promise.all(this.running);
  }

  /** Call when a file was opened or closed, or the workspace folders changed. */
  refocus(): void {
    const paths = this.session.documents.all().map(([path]) => path);
    this.roots = rootsOf(this.session);
    this.near = [...new Set([...paths, ...this.roots].flatMap(foldersAbove))];
    this.disk.setRoots(this.roots);
    this.disk.checkGuides(this.near);
  }

  /** Looks for changes that nobody reported, for a few milliseconds however large the workspace is. */
  poll(): void {
    if (this.hasHistoryMoved()) {
      this.disk.rescan();
      void this.catchUp().then(this.readBaselines);
    } else if (!this.disk.hasWork) {
      this.recheckNear();
      this.recheckAll();
      void this.catchUp();
    }
  }

  /** Whether a commit, a switch or a fetch has happened, in the repository of an open file, since the last call. */
  private hasHistoryMoved(): boolean {
    const { host, settings } = this.workspace;
    const folders = new Set(this.session.documents.all().map(([path]) => dirname(path)));
    const moved = [...folders].filter((folder) => {
      const top = repositoryOf(host, host.inspect(folder)?.realPath ?? folder);
      const stamp = top ? historyStamp(host, top, settings.inFolder(folder).baseline) : "";
      const previous = this.historyStamps.get(folder) ?? stamp;
      this.historyStamps.set(folder, stamp);
      return previous !== stamp;
    });
    return moved.length > 0;
  }

  private async scanWithProgress(): Promise<void> {
    if (!this.disk.hasWork) return;
    const { connection, capabilities } = this.session;
    const { revision } = this.disk;
    let progress: Promise<WorkDoneProgressServerReporter | undefined> | undefined;
    const begin = (reporter: WorkDoneProgressServerReporter): WorkDoneProgressServerReporter => {
      reporter.begin("Indexing cluster manifests");
      return reporter;
    };
    const timer = setInterval(() => {
      if (this.disk.revision === revision || !capabilities.window?.workDoneProgress) return;
      // A client may decline to show progress.
      progress ??= connection.window.createWorkDoneProgress().then(begin, () => undefined);
      void progress.then((reporter) => reporter?.report(`${this.workspace.current.files.size} files`));
    }, PROGRESS_MILLISECONDS);
    try {
      while (this.disk.hasWork) {
        await runSliced(this.visits());
        await this.disk.askGit();
      }
    } finally {
      clearInterval(timer);
      void progress?.then((reporter) => reporter?.done());
    }
  }

  /**
   * During the first scan, open files are checked again as soon as a folder near them is indexed, without waiting for
   * the rest.
   */
  private *visits(): Generator<void> {
    const isFirst = this.announced === 0;
    for (const folder of this.disk.work(() => this.near)) {
      if (isFirst && folder && this.near.includes(folder)) this.session.changed();
      yield;
    }
  }

  private inBackground(task: () => Promise<void>): () => Promise<void> {
    const run = serialized(() => task().catch((error) => this.session.tell(error)));
    return () => {
      const done = run();
      this.running.add(done);
      return done.then(() => void this.running.delete(done));
    };
  }
}
