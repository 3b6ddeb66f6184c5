import { diagnose } from "../features/diagnostics";
import { toDiagnostic } from "./convert";
import type { Session } from "./session";

/** Pushes the findings of the open files as soon as the editor's messages have been read, with no fixed delay. */
export function publishOnChange(session: Session): void {
  const { connection, documents, analysis } = session;
  const published = new Map<string, string>();
  let changes = 0;

  function publish(): void {
    documents.flush();
    const open = new Map(
      documents.all().map(([path, document]) => [document.uri, { path, version: document.version }]),
    );
    for (const uri of published.keys()) {
      if (!open.has(uri) && published.delete(uri)) void connection.sendDiagnostics({ uri, diagnostics: [] });
    }
    for (const [uri, { path, version }] of open) {
      const file = analysis.workspace.file(path);
      const diagnostics = file ? diagnose(analysis, file).map((finding) => toDiagnostic(session, finding)) : [];
      const summary = JSON.stringify([version, diagnostics]);
      if (published.get(uri) === summary) continue;
      published.set(uri, summary);
      void connection.sendDiagnostics({ uri, version, diagnostics });
    }
  }

  session.onChange(() => {
    const latest = ++changes;
    // The connection hands over one message each turn of the event loop, so two quiet turns mean that none is waiting.
    setImmediate(() =>
      setImmediate(() => {
        try {
          if (latest === changes) publish();
        } catch (error) {
          session.tell(error);
        }
      }),
    );
  });
}
