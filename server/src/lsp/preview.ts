import type { CancellationToken, TextDocumentIdentifier } from "vscode-languageserver/node";
import { previewing } from "../features/through/preview";
import { pathOf } from "./documents";
import type { Session } from "./session";

const PAUSE_MILLISECONDS = 100;

interface PreviewParams {
  textDocument: TextDocumentIdentifier;
  unit?: string | null;
}

/** Gives a client the expanded objects of a file, and then says once when they may have changed. */
export function servePreviews(session: Session, loaded: () => Promise<void>): void {
  const { connection, analysis } = session;
  let isAwaited = false;
  const pause = setTimeout(() => {
    if (!isAwaited) return;
    isAwaited = false;
    void connection.sendNotification("clusterYaml/expandedChanged");
  }, PAUSE_MILLISECONDS).unref();
  session.onChange(() => pause.refresh());

  connection.onRequest("clusterYaml/expanded", async (params: PreviewParams, token: CancellationToken) => {
    await loaded();
    isAwaited = true;
    const path = pathOf(params.textDocument.uri);
    return (await session.inSteps(() => previewing(analysis, path, params.unit ?? undefined), token)) ?? null;
  });
}
