import {
  type ServerCapabilities,
  type TextDocumentPositionParams,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import { hovering } from "../features/through/hover";
import { versionsAt } from "../features/versions";
import { CODE_ACTION_KINDS, serveCodeActions } from "./code-actions";
import { COMMANDS, serveCommands } from "./commands";
import { serveCompletion } from "./completion";
import { connect } from "./connection";
import { SOURCE, toMarkup } from "./convert";
import { followSettings } from "./editor-settings";
import { serveLenses } from "./lenses";
import { navigationCapabilities, serveNavigation } from "./navigation";
import { servePreviews } from "./preview";
import { publishOnChange } from "./publish";
import { Session } from "./session";
import { followFiles } from "./sync";
import { tuneForTyping } from "./tuning";

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { resolveProvider: true, triggerCharacters: [" ", ","] },
  hoverProvider: true,
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  codeLensProvider: {},
  executeCommandProvider: { commands: Object.keys(COMMANDS) },
  codeActionProvider: { codeActionKinds: CODE_ACTION_KINDS },
};

function serveDescriptions(session: Session): void {
  const { connection, capabilities } = session;
  connection.onHover(async (params, token) => {
    const found = await session.inStepsAt(params, hovering, token);
    return (
      found && {
        range: found.range,
        contents: toMarkup(found.markdown, capabilities.textDocument?.hover?.contentFormat),
      }
    );
  });
  connection.onRequest(
    "clusterYaml/versions",
    (params: TextDocumentPositionParams) => session.at(params, versionsAt) ?? null,
  );
}

/** Serves one editor over standard input and output. */
export function startServer(version: string): void {
  const connection = connect(process.stdin, process.stdout);
  let exitCode = 1;
  connection.onShutdown(() => {
    exitCode = 0;
  });
  for (const event of ["end", "close"]) process.stdin.on(event, () => process.exit(exitCode));
  connection.onInitialize((params) => {
    const session = new Session(connection, params);
    const sync = followFiles(session);
    const settings = followSettings(session, () => sync.reindex());
    publishOnChange(session, sync.loaded);
    serveCompletion(session);
    serveCodeActions(session);
    serveDescriptions(session);
    serveNavigation(session, sync.indexed);
    serveLenses(session);
    servePreviews(session, sync.loaded);
    serveCommands(session);
    connection.onInitialized(() => {
      sync.start(settings.refresh);
      settings.start();
    });
    return {
      capabilities: { ...CAPABILITIES, ...navigationCapabilities(session) },
      serverInfo: { name: SOURCE, version },
    };
  });
  connection.listen();
  tuneForTyping();
}
