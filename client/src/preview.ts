import { commands, Disposable, EventEmitter, Uri, ViewColumn, window, workspace } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { asText } from "./show-list";

const SCHEME = "cluster-yaml-expanded";

/** The server's answer to `clusterYaml/expanded`. */
interface Preview {
  units: Array<{ id: string; title: string }>;
  unit: string;
  text: string;
  baseline: string | null;
  problems: string[];
}

/** What a preview's address says, so that it outlives a reload of the window. */
interface Address {
  source: string;
  unit?: string;
  isBaseline?: boolean;
}

const addressOf = (uri: Uri): Address => JSON.parse(uri.query) as Address;

const uriOf = (title: string, address: Address): Uri =>
  Uri.from({
    scheme: SCHEME,
    path: `/Expanded ${title.replaceAll("/", " ").replace(/\.ya?ml$/, "")}.yaml`,
    query: JSON.stringify(address),
  });

const asComments = (lines: string[]): string => lines.map((line) => `# ${line.replaceAll(/\s+/g, " ")}\n`).join("");

/** The commands that show what a source expands to, in read-only documents that follow every edit. */
export function showPreviews(client: LanguageClient, start: () => Promise<void>): Disposable {
  const changed = new EventEmitter<Uri>();
  /** While the source is half typed, a preview keeps its objects, and so its place. */
  const lastTexts = new Map<string, string>();

  async function ask({ source, unit }: Address): Promise<Preview | null> {
    await start();
    return client.sendRequest("clusterYaml/expanded", { textDocument: { uri: source }, unit });
  }

  async function provideTextDocumentContent(uri: Uri): Promise<string> {
    const address = addressOf(uri);
    const preview = await ask(address);
    const last = lastTexts.get(uri.toString());
    const text = address.isBaseline ? (preview ? (preview.baseline ?? "") : last) : preview?.text || undefined;
    if (text !== undefined) lastTexts.set(uri.toString(), text);
    if (address.isBaseline) return text ?? "";
    const lack = last
      ? "The source makes no objects now. These are the last that it made."
      : "The source makes no objects.";
    return asComments([...(preview?.problems ?? []), ...(text ? [] : [lack])]) + (text ?? last ?? "");
  }

  /** The expansion that the active editor shows or feeds. Where it feeds several, the user chooses. */
  async function choose(): Promise<{ title: string; address: Address } | undefined> {
    const uri = window.activeTextEditor?.document.uri;
    const asked = uri && (uri.scheme === SCHEME ? addressOf(uri) : { source: uri.toString() });
    const preview = asked && (await ask(asked));
    if (!asked || !preview) {
      const advice = "Open a file of a chart, an overlay or a template, or a Cluster that has a class.";
      return void window.showInformationMessage(`Nothing is expanded from this file. ${advice}`);
    }
    const units = preview.units.filter(({ id }) => (asked.unit ?? id) === id);
    const picks = units.map((unit) => ({ ...unit, label: asText(unit.title) }));
    const unit = picks.length > 1 ? await window.showQuickPick(picks, { title: "Show the objects of" }) : picks[0];
    return unit && { title: unit.title, address: { source: asked.source, unit: unit.id } };
  }

  async function showObjects(): Promise<void> {
    const chosen = await choose();
    if (!chosen) return;
    await window.showTextDocument(uriOf(chosen.title, chosen.address), {
      viewColumn: ViewColumn.Beside,
      preserveFocus: true,
    });
  }

  async function showDiff(): Promise<void> {
    const chosen = await choose();
    if (!chosen) return;
    const { title, address } = chosen;
    const sides = [uriOf(title, { ...address, isBaseline: true }), uriOf(title, address)];
    const isInPreview = window.activeTextEditor?.document.uri.scheme === SCHEME;
    const options = { viewColumn: isInPreview ? ViewColumn.Active : ViewColumn.Beside, preserveFocus: true };
    await commands.executeCommand("vscode.diff", ...sides, `Expanded ${title}: baseline ↔ now`, options);
  }

  function refresh(): void {
    for (const { uri } of workspace.textDocuments) if (uri.scheme === SCHEME) changed.fire(uri);
  }

  return Disposable.from(
    changed,
    workspace.registerTextDocumentContentProvider(SCHEME, { onDidChange: changed.event, provideTextDocumentContent }),
    workspace.onDidCloseTextDocument(({ uri }) => lastTexts.delete(uri.toString())),
    client.onNotification("clusterYaml/expandedChanged", refresh),
    client.onDidChangeState(() => client.isRunning() && refresh()),
    commands.registerCommand("clusterYaml.showExpanded", showObjects),
    commands.registerCommand("clusterYaml.diffExpanded", showDiff),
  );
}
