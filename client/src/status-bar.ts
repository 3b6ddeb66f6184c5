import { Disposable, languages, StatusBarAlignment, window } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";

interface Versions {
  summary: string;
  origins: string[];
}

/** Shows the versions that the object under the cursor is checked against. */
export function showVersions(client: LanguageClient): Disposable {
  const item = window.createStatusBarItem("clusterYaml.versions", StatusBarAlignment.Right, 100);
  item.name = "Cluster YAML versions";

  async function ask(): Promise<Versions | null> {
    const editor = window.activeTextEditor;
    if (!editor || !client.isRunning()) return null;
    const params = client.code2ProtocolConverter.asTextDocumentPositionParams(editor.document, editor.selection.active);
    return client.sendRequest<Versions | null>("clusterYaml/versions", params);
  }

  async function refresh(): Promise<void> {
    const versions = await ask().catch(() => null);
    if (!versions) return item.hide();
    item.text = versions.summary;
    item.tooltip = versions.origins.join("\n");
    item.show();
  }

  return Disposable.from(
    item,
    window.onDidChangeActiveTextEditor(refresh),
    window.onDidChangeTextEditorSelection(refresh),
    languages.onDidChangeDiagnostics(refresh),
    client.onDidChangeState(refresh),
  );
}
