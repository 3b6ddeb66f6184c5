import { posix } from "node:path";
import {
  type CodeAction,
  CodeLensRefreshRequest,
  type Command,
  type Location,
  MessageType,
  ShowMessageNotification,
} from "vscode-languageserver/node";
import type { Lens } from "../features/lens";
import { lensesIn } from "../features/lenses";
import { extentIn, locationOf, rangeIn } from "../features/ranges";
import { UserError } from "../host/host";
import type { SourceFile } from "../workspace/index/source-file";
import { toLocation } from "./convert";
import type { Session } from "./session";

export const SHOW_LIST = "clusterYaml.showList";

interface List {
  title: string;
  items: Array<{ text: string; location?: Location }>;
}

function commandOf(session: Session, { title, actionTitle, items }: Lens): Command {
  const located = items.map(({ text, at }) => {
    const location = locationOf(session.analysis.workspace, at);
    return { text, location: location && toLocation(session, location) };
  });
  return { title, command: SHOW_LIST, arguments: [{ title: actionTitle, items: located } satisfies List] };
}

export const lensActions = (session: Session, file: SourceFile, line: number): CodeAction[] =>
  lensesIn(session.analysis, file, line).map((lens) => ({
    title: lens.actionTitle,
    command: commandOf(session, lens),
  }));

/** Editors ask for lenses after an edit, but cannot know that a baseline has been read or a commit made. */
function refreshWithBaselines(session: Session): void {
  const { baseline } = session.analysis.workspace;
  let shown = baseline.revision;
  session.onChange(() => {
    if (shown === baseline.revision || !session.capabilities.workspace?.codeLens?.refreshSupport) return;
    shown = baseline.revision;
    session.connection.sendRequest(CodeLensRefreshRequest.type).catch(() => undefined);
  });
}

export function serveLenses(session: Session): void {
  refreshWithBaselines(session);
  session.connection.onCodeLens(({ textDocument }) => {
    const file = session.file(textDocument);
    if (!file) return [];
    return lensesIn(session.analysis, file).map((lens) => ({
      range: rangeIn(file, extentIn(file, lens.at)),
      command: commandOf(session, lens),
    }));
  });
}

function labelOf({ text, location }: List["items"][number]): string {
  if (!location) return text;
  return `${decodeURIComponent(posix.basename(location.uri))}:${location.range.start.line + 1}: ${text}`;
}

/** As a menu that leads to the place where the editor can do that, and as a message otherwise. */
export async function showList({ connection, capabilities }: Session, [argument]: unknown[]): Promise<null> {
  const { title, items } = (argument ?? {}) as Partial<List>;
  if (!title || !Array.isArray(items)) throw new UserError(`${SHOW_LIST} takes the argument that a lens gives it.`);
  const labels = items.map(labelOf);
  if (items.length === 0 || !capabilities.window?.showMessage || !capabilities.window.showDocument?.support) {
    const message = [title, ...labels].join("\n");
    await connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Info, message });
    return null;
  }
  const chosen = await connection.window.showInformationMessage(title, ...labels.map((label) => ({ title: label })));
  const location = items[labels.indexOf(chosen?.title ?? "")]?.location;
  if (location) await connection.window.showDocument({ uri: location.uri, selection: location.range, takeFocus: true });
  return null;
}
