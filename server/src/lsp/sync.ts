import { basename, dirname } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { DidChangeWatchedFilesNotification } from "vscode-languageserver/node";
import { CONFIG_FILE } from "../workspace/config";
import { repositoryOf } from "../workspace/git";
import { loadBaselines } from "../workspace/load-baselines";
import { manifestPaths, mayBeManifest } from "../workspace/scan";
import { VERSION_FILES } from "../workspace/version-files";
import { pathOf } from "./documents";
import type { Session } from "./session";

const SETTINGS_FILES = [CONFIG_FILE, ...VERSION_FILES];

/** Indexes the workspace folders, giving way to the editor's requests after each file. */
export async function indexWorkspace(session: Session): Promise<void> {
  const { workspace } = session.analysis;
  for (const folder of session.folders) {
    for (const path of manifestPaths(workspace, folder)) {
      if (!session.documents.has(path)) workspace.load(path);
      await nextTurn();
    }
  }
  await loadBaselines(workspace, [...workspace.current.files.keys()]);
  session.changed();
}

/** Keeps the workspace in step with the editor's buffers and the disk. Returns the step to take once initialized. */
export function followFiles(session: Session): () => void {
  const { connection, documents } = session;
  const { workspace } = session.analysis;

  connection.onDidOpenTextDocument(({ textDocument: { uri, version, text } }) => {
    const path = pathOf(uri);
    documents.open(uri, version, text);
    documents.flush();
    session.changed();
    if (workspace.host.git && repositoryOf(workspace.host, dirname(path))) {
      loadBaselines(workspace, [path]).then(
        () => session.changed(),
        (error) => session.tell(error),
      );
    } else if (workspace.settings.forFile(path).baseline !== "none") workspace.setBaseline(path, text);
  });
  connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
    documents.change(uri, version, contentChanges);
    session.changed();
  });
  connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
    documents.close(uri);
    workspace.load(pathOf(uri));
    session.changed();
  });
  connection.onDidChangeWatchedFiles(({ changes }) => {
    for (const path of changes.map(({ uri }) => pathOf(uri))) {
      if (SETTINGS_FILES.includes(basename(path))) workspace.settings.forget();
      else if (mayBeManifest(path) && !documents.has(path)) workspace.load(path);
    }
    session.changed();
  });

  return () => {
    if (!session.capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
    void connection.client.register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: "**/*" }] });
  };
}
