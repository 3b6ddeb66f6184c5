import { ConfigurationTarget, window, workspace } from "vscode";

/** The server's answer to `clusterYaml/versions`. */
export interface Versions {
  summary: string;
  origins: string[];
  choices: Array<{ title: string; setting: string; versions: string[] }>;
}

const AUTOMATIC = "Automatic";

/** Lets the user choose a version, and stores it in the settings. */
export async function pickVersions(current: Versions | null): Promise<void> {
  if (!current) return void window.showInformationMessage("Open a kOps or Cluster API manifest first.");
  const tools = current.choices.map((choice, index) => ({
    ...choice,
    label: choice.title,
    detail: current.origins[index],
  }));
  const tool = await window.showQuickPick(tools, { title: "Check against another version" });
  const version = tool && (await window.showQuickPick([AUTOMATIC, ...tool.versions], { title: tool.title }));
  if (!tool || !version) return;
  const settings = workspace.getConfiguration("clusterYaml", window.activeTextEditor?.document);
  const shared = workspace.workspaceFolders ? ConfigurationTarget.Workspace : ConfigurationTarget.Global;
  // A folder's own value would hide one stored for the whole workspace.
  const hasOwnValue = settings.inspect(tool.setting)?.workspaceFolderValue !== undefined;
  const scope = hasOwnValue ? ConfigurationTarget.WorkspaceFolder : shared;
  await settings.update(tool.setting, version === AUTOMATIC ? undefined : version, scope);
}
