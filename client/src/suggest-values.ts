import { type CompletionItem, type CompletionList, commands, type Disposable, window } from "vscode";
import { CompletionRequest, type LanguageClient } from "vscode-languageclient/node";

// After a key, the server asks for the list of values. Where it has none, VS Code would list the file's words instead.

const SUGGEST = "editor.action.triggerSuggest";
const SUGGEST_VALUES = "clusterYaml.suggestValues";

type Completions = CompletionItem[] | CompletionList | null | undefined;

export function suggestingOnlyValues(completions: Completions): Completions {
  for (const { command } of Array.isArray(completions) ? completions : (completions?.items ?? [])) {
    if (command?.command === SUGGEST) command.command = SUGGEST_VALUES;
  }
  return completions;
}

export const suggestValues = (client: LanguageClient): Disposable =>
  commands.registerCommand(SUGGEST_VALUES, async () => {
    if (!window.activeTextEditor) return;
    const { document, selection } = window.activeTextEditor;
    const { version } = document;
    const params = client.code2ProtocolConverter.asTextDocumentPositionParams(document, selection.active);
    const answer = await client.sendRequest(CompletionRequest.type, params);
    const values = Array.isArray(answer) ? answer : (answer?.items ?? []);
    if (values.length > 0 && document.version === version) await commands.executeCommand(SUGGEST);
  });
