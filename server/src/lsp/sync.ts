import { sep } from "node:path";
import { DidChangeWatchedFilesNotification, FileChangeType, type FileEvent } from "vscode-languageserver/node";
import { foldersAbove } from "../base/nearness";
import type { Analysis } from "../features/analysis";
import { mayBeGuide } from "../workspace/index/disk-index";
import { mayBeManifest } from "../workspace/index/file-names";
import { pathOf } from "./documents";
import { Indexing } from "./indexing";
import type { Session } from "./session";

const POLL_MILLISECONDS = 2000;

interface Sync {
  /** The step to take once the client is initialized. */
  start(onFoldersChanged: () => void): void;
  /** Call when the settings have changed, since they decide what is indexed and what it is compared with. */
  reindex(): void;
  /** Resolves once the index holds all that is known to be on disk. */
  indexed: () => Promise<void>;
  /** Resolves once the baselines are read too. */
  loaded: () => Promise<void>;
}

/** Only a change of content can be filtered by file name. What is created or deleted may be a folder, with any name. */
function mayMatter({ uri, type }: FileEvent, { workspace }: Analysis): boolean {
  const path = pathOf(uri);
  if (path.split(sep).includes(".git")) return false;
  return type !== FileChangeType.Changed || mayBeManifest(path) || mayBeGuide(path) || workspace.sources.hasRead(path);
}

/** Keeps the workspace in step with the editor's buffers and folders, the disk and git. */
export function followFiles(session: Session): Sync {
  const { connection, documents, capabilities } = session;
  const indexing = new Indexing(session);
  const { disk } = indexing;
  const hasWatcher = capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration;

  function refresh(): void {
    session.changed();
    indexing.refocus();
    void indexing.readBaselines();
    void indexing.catchUp();
  }

  function recheck(path: string): void {
    if (hasWatcher) disk.touch(path);
    else disk.rescan();
  }

  connection.onDidOpenTextDocument(({ textDocument: { uri, version, text } }) => {
    documents.open(uri, version, text);
    documents.flush();
    indexing.firstTexts.set(pathOf(uri), text);
    recheck(pathOf(uri));
    refresh();
  });
  connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
    documents.change(uri, version, contentChanges);
    session.changed();
  });
  connection.onDidSaveTextDocument(({ textDocument: { uri } }) => {
    documents.flush();
    recheck(pathOf(uri));
    indexing.refocus();
    void indexing.catchUp();
  });
  connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
    documents.close(uri);
    indexing.firstTexts.delete(pathOf(uri));
    disk.release(pathOf(uri));
    refresh();
  });
  connection.onDidChangeWatchedFiles(({ changes }) => {
    const paths = changes.filter((change) => mayMatter(change, session.analysis)).map(({ uri }) => pathOf(uri));
    for (const path of paths) disk.touch(path);
    disk.checkGuides([...new Set(paths.filter(mayBeGuide).flatMap(foldersAbove))]);
    void indexing.catchUp();
  });

  function start(onFoldersChanged: () => void): void {
    if (hasWatcher) {
      connection.client
        .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: "**/*" }] })
        // Polling finds the changes all the same.
        .catch(() => undefined);
    }
    if (capabilities.workspace?.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        const gone = removed.map(({ uri }) => pathOf(uri));
        session.folders = [
          ...session.folders.filter((path) => !gone.includes(path)),
          ...added.map(({ uri }) => pathOf(uri)),
        ];
        onFoldersChanged();
        refresh();
      });
    }
    // Even a watcher misses things: git's own files, folders above the root, and in some editors all but their own saves.
    setInterval(() => {
      try {
        indexing.poll();
      } catch (error) {
        session.tell(error);
      }
    }, POLL_MILLISECONDS).unref();
    refresh();
  }

  return {
    start,
    indexed: indexing.scan,
    loaded: () => indexing.idle(),
    reindex() {
      disk.rescan();
      refresh();
    },
  };
}
