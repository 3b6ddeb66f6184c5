import { commands, Disposable, languages, StatusBarAlignment, window } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { pickVersions, type Versions } from "./pick-versions";

const PICK_VERSIONS = "clusterYaml.pickVersions";

/** Shows the versions that the object under the cursor is checked against. */
export function showVersions(client: LanguageClient): Disposable {
  const item = window.createStatusBarItem("clusterYaml.versions", StatusBarAlignment.Right, 100);
  item.name = "Cluster YAML versions";
  item.command = PICK_VERSIONS;

  async function ask(): Promise<Versions | null> {
    const editor = window.activeTextEditor;
    if (!editor || !client.isRunning()) return null;
    const params = client.code2ProtocolConverter.asTextDocumentPositionParams(editor.document, editor.selection.active);
    return client.sendRequest<Versions | null>("clusterYaml/versions", params).catch(() => null);
  }

  async function refresh(): Promise<void> {
    const versions = await ask();
    if (!versions) return item.hide();
    item.text = versions.summary;
    item.tooltip = [...versions.origins, "Click to choose others."].join("\n");
    item.show();
  }

  return Disposable.from(
    item,
    commands.registerCommand(PICK_VERSIONS, async () => pickVersions(await ask())),
    window.onDidChangeActiveTextEditor(refresh),
    window.onDidChangeTextEditorSelection(refresh),
    languages.onDidChangeDiagnostics(refresh),
    client.onDidChangeState(refresh),
  );
}
