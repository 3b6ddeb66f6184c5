import { ConfigurationTarget, window, workspace } from "vscode";

/** The server's answer to `clusterYaml/versions`. */
export interface Versions {
  summary: string;
  origins: string[];
  choices: Array<{ title: string; setting: string; key?: string; versions: string[] }>;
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
  const stored = settings.inspect<object>(tool.setting);
  const hasOwnValue = stored?.workspaceFolderValue !== undefined;
  const scope = hasOwnValue ? ConfigurationTarget.WorkspaceFolder : shared;
  const chosen = version === AUTOMATIC ? undefined : version;
  const others =
    stored?.workspaceFolderValue ?? (workspace.workspaceFolders ? stored?.workspaceValue : stored?.globalValue);
  await settings.update(tool.setting, tool.key ? { ...others, [tool.key]: chosen } : chosen, scope);
}
